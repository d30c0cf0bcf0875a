package dev.epochal.verify.distributed;

import java.net.InetAddress;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Explores states for a {@link DistributedCheck}, which sends it the spec.
 *
 * @param listen the address of this machine at which the server calls back
 */
public record Worker(InetAddress server, int port, InetAddress listen, int threads, String heap) {
  /** Returns when the server is done, or gone. */
  public void work(Consumer<String> progress) {
    DistributedProcess.Job job =
        new DistributedProcess.Job(
            null, server.getHostAddress(), port, listen.getHostAddress(), threads);
    DistributedProcess.run(job, Map.of(), heap, progress);
  }
}

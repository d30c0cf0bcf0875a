package dev.epochal.verify.distributed;

import java.net.InetAddress;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Explores states for a {@link DistributedCheck}, which sends it the spec.
 *
 * @param listen this machine's address, to which the server connects
 */
public record Worker(InetAddress server, int port, InetAddress listen, int threads, String heap) {
  /** Works until the server has finished or has gone away. */
  public void work(Consumer<String> progress) {
    DistributedProcess.Job job =
        new DistributedProcess.Job(
            null, server.getHostAddress(), port, listen.getHostAddress(), threads);
    DistributedProcess.run(job, Map.of(), heap, progress);
  }
}

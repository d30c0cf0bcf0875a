package dev.epochal.cli;

import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.verify.distributed.DistributedCheck;
import java.net.InetAddress;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "work",
    description = "Explore states for epochal serve, which gives the verdict.",
    footer = "%nExample: epochal work --threads 1")
final class WorkCommand extends Subcommand implements Callable<Integer> {
  @Mixin private PeerOptions peer = new PeerOptions();

  @Option(
      names = "--server",
      paramLabel = "ADDRESS",
      description = "The server's address (default: loopback).")
  private InetAddress server = InetAddress.getLoopbackAddress();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Override
  public Integer call() {
    if (threads < 1 || threads > 1024) {
      throw new BadInput("--threads takes a number from 1 to 1024");
    }
    InetAddress listen = peer.listen(err());
    if (listen.isLoopbackAddress() && !server.isLoopbackAddress()) {
      throw new BadInput("the server calls back, so one on another machine needs --listen ADDRESS");
    }
    DistributedCheck.work(server, peer.port(), listen, threads, peer.heap(), err()::println);
    err().println("The server has no more work. The verdict is in its report.");
    return Status.NOTHING_NEW.exitCode();
  }
}

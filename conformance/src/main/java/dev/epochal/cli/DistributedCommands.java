package dev.epochal.cli;

import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import dev.epochal.verify.distributed.DistributedCheck;
import java.io.PrintWriter;
import java.net.InetAddress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The two ends of a search on several machines. */
final class DistributedCommands {
  private DistributedCommands() {}

  @Command(
      name = "serve",
      description = "Check one scope's safety promises on several machines, with epochal work.",
      footer = "%nExample: epochal serve --scope failover --workers 2")
  static final class ServeCommand extends ReportCommand {
    @Mixin private ProposalOption proposal = new ProposalOption();
    @Mixin private PeerOptions peer = new PeerOptions();

    @Option(names = "--scope", paramLabel = "NAME", required = true, description = "The scope.")
    private String name = "";

    @Option(
        names = "--workers",
        paramLabel = "N",
        description = "Start once this many workers have joined (default: 1). More may join later.")
    private int workers = 1;

    @Override
    Report report() {
      if (workers < 1) {
        throw new BadInput("--workers takes a positive number");
      }
      InetAddress listen = peer.listen(err());
      int port = peer.port();
      String heap = peer.heap();
      Scope scope = spec().scope(name);
      return new DistributedCheck(proposal.judge(spec()), scope, listen, port, workers, heap)
          .serve(err()::println);
    }
  }

  @Command(
      name = "work",
      description = "Explore states for epochal serve, which gives the verdict.",
      footer = "%nExample: epochal work --threads 1")
  static final class WorkCommand extends Subcommand implements Runnable {
    @Mixin private PeerOptions peer = new PeerOptions();

    @Option(
        names = "--server",
        paramLabel = "ADDRESS",
        description = "The server's address (default: loopback).")
    private InetAddress server = InetAddress.getLoopbackAddress();

    @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Override
    public void run() {
      if (threads < 1 || threads > 1024) {
        throw new BadInput("--threads takes a number from 1 to 1024");
      }
      InetAddress listen = peer.listen(err());
      if (listen.isLoopbackAddress() && !server.isLoopbackAddress()) {
        throw new BadInput(
            "the server calls back, so one on another machine needs --listen ADDRESS");
      }
      DistributedCheck.work(server, peer.port(), listen, threads, peer.heap(), err()::println);
      err().println("The server has no more work. The verdict is in its report.");
    }
  }

  /** The options that the server and the workers of a distributed search share. */
  static final class PeerOptions {
    @Option(
        names = "--listen",
        paramLabel = "ADDRESS",
        description =
            "This machine's address (default: loopback). There is no authentication: whoever can"
                + " reach it can falsify the result, and may be able to run code here.")
    private InetAddress listen = InetAddress.getLoopbackAddress();

    @Option(names = "--port", paramLabel = "N", description = "The server's port (default: 10997).")
    private int port = 10997;

    @Option(names = "--heap", paramLabel = "SIZE", description = "TLC's heap (default: 2g).")
    private String heap = "2g";

    InetAddress listen(PrintWriter err) {
      if (listen.isAnyLocalAddress()) {
        throw new BadInput(
            "--listen takes one address, at which the other machines reach this one");
      } else if (!listen.isLoopbackAddress()) {
        err.println("epochal: listening on " + listen.getHostAddress() + " with no authentication");
      }
      return listen;
    }

    int port() {
      if (port < 1 || port > 65_535) {
        throw new BadInput("--port takes a number from 1 to 65535");
      }
      return port;
    }

    String heap() {
      return BudgetOptions.checkedHeap(heap);
    }
  }
}

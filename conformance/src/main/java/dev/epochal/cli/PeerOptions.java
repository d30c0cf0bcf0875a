package dev.epochal.cli;

import dev.epochal.support.BadInput;
import java.io.PrintWriter;
import java.net.InetAddress;
import picocli.CommandLine.Option;

/** The options that the server and the workers of a distributed search share. */
final class PeerOptions {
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
      throw new BadInput("--listen takes one address, at which the other machines reach this one");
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

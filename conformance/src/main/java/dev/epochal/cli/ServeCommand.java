package dev.epochal.cli;

import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import dev.epochal.verify.distributed.DistributedCheck;
import java.net.InetAddress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Check one scope's safety promises on several machines, with epochal work.",
    footer = "%nExample: epochal serve --scope failover --workers 2")
final class ServeCommand extends ReportCommand {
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
    Spec spec = spec();
    Scope scope = spec.scope(name);
    return new DistributedCheck(proposal.judge(spec), scope, listen, port, workers, heap)
        .serve(err()::println);
  }
}

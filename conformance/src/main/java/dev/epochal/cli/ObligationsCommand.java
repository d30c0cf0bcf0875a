package dev.epochal.cli;

import dev.epochal.model.Spec;
import dev.epochal.reference.ObligationIndex;
import dev.epochal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "obligations",
    description = "List what the client must do, with the harm of not doing each.",
    footer = "%nExample: epochal obligations --proposal hardened")
final class ObligationsCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @Override
  Report report() {
    Spec spec = spec();
    return new ObligationIndex(
            search.explorer(spec, err()), proposal.judge(spec), search.scopes(spec))
        .report();
  }
}

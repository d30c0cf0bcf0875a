package dev.epochal.cli;

import dev.epochal.report.Report;
import dev.epochal.spec.Spec;
import dev.epochal.verify.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "conform",
    description = "Replay TLC's transitions on the Java engine, and compare state by state.",
    footer = "%nExample: epochal conform --scope wild-queue")
final class ConformCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @Override
  Report report() {
    Spec spec = spec();
    return new Verification(
            search.explorer(spec, err()),
            proposal.judge(spec),
            search.scopes(spec),
            search.isWholeTier())
        .conform();
  }
}

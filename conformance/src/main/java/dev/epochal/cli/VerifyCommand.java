package dev.epochal.cli;

import dev.epochal.report.Report;
import dev.epochal.spec.Spec;
import dev.epochal.verify.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Model-check the scopes and replay every transition on the Java engine.",
    footer = "%nExample: epochal verify --scope window")
final class VerifyCommand extends ReportCommand {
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
        .verify();
  }
}

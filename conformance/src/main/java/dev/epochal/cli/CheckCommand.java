package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.report.Report;
import dev.epochal.spec.Spec;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Model-check the scopes, and give a verdict on each promise.",
    footer = "%nExample: epochal check --proposal no-checkpoint-floor --scope races")
final class CheckCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @Option(
      names = "--without",
      paramLabel = "OBLIGATION",
      split = ",",
      description = "Let the careful client break this obligation.")
  private List<String> without = new ArrayList<>();

  @Override
  Report report() {
    Spec spec = spec();
    Judge judge = proposal.judge(spec);
    return new Verification(
            search.explorer(spec, err()),
            judge,
            search.scopes(judge, without),
            search.isWholeTier())
        .check(without);
  }
}

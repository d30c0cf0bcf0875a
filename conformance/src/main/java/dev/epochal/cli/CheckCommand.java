package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.verify.Verification;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Model-check the scopes, and give a verdict on each promise.",
    footer = "%nExample: epochal check --proposal no-checkpoint-floor --scope races")
final class CheckCommand extends ReportCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private SearchOptions search = new SearchOptions();

  @Mixin private WithoutOption waived = new WithoutOption();

  @Override
  Report report() {
    Spec spec = spec();
    search.narrowTo(client);
    List<String> without = waived.obligations();
    Judge judge = client.judge(proposal.rules(spec));
    return new Verification(
            search.explorer(spec, err()),
            judge,
            search.scopes(judge, without),
            search.isWholeTier())
        .check(without);
  }
}

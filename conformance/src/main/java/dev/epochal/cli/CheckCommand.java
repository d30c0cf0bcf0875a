package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Model-check the scopes, and give a verdict on each promise.",
    footer = "%nExample: epochal check --proposal no-checkpoint-floor --scope races")
final class CheckCommand extends SearchCommand {
  @Mixin private ClientOption client = new ClientOption();
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private WithoutOption waived = new WithoutOption();

  @Override
  Report report() {
    Judge judge = client.judge(proposal.rules(spec()));
    return verification(judge, waived.obligations).check(waived.obligations);
  }
}

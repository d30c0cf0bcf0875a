package dev.epochal.cli;

import dev.epochal.maintain.stress.Stress;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stress",
    description = "Run the Java engine on real threads, kill it, and check each recovery.",
    footer = "%nExample: epochal stress --proposal step-up-by-checkpoint-epoch")
final class StressCommand extends ReportCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();

  @Option(names = "--kills", paramLabel = "N", description = "How many kills (default: 20).")
  private int kills = 20;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For the client's choices (default: 1).")
  private long seed = 1;

  @Override
  Report report() {
    if (kills < 1) {
      throw new BadInput("--kills must be at least 1");
    }
    return new Stress(proposal.judge(spec()), seed, outFolder()).run(kills, err()::println);
  }
}

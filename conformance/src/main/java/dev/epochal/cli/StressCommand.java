package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.report.Report;
import dev.epochal.stress.Stress;
import dev.epochal.support.BadInput;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
    name = "stress",
    description = "Run the Java engine on real threads, kill it, and check each recovery.",
    footer = "%nExample: epochal stress --proposal step-up-by-checkpoint-epoch")
final class StressCommand extends ReportCommand {
  @CommandLine.Spec private @Nullable CommandSpec self;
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
    Path out = requireNonNull(self).findOption("--out").getValue();
    return new Stress(proposal.judge(spec()), seed, out).run(kills, err()::println);
  }
}

package dev.epochal.cli;

import dev.epochal.driver.Driver;
import dev.epochal.driver.DriverCheck;
import dev.epochal.driver.Plan;
import dev.epochal.engines.Judge;
import dev.epochal.report.Report;
import dev.epochal.search.Explorer;
import dev.epochal.support.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "conform",
    description =
        "Replay TLC's transitions on the Java engine or a driver, and compare state by state.",
    footer = "%nExample: epochal conform --scope wild-queue")
final class ConformCommand extends SearchCommand {
  @Mixin private ProposalOption proposal = new ProposalOption();
  @Mixin private DriverOption driver = new DriverOption();

  @Option(
      names = "--budget",
      paramLabel = "CALLS",
      description = "With a driver: make about this many calls in all. Each guard still fires.")
  private @Nullable Long budget;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "With --budget: picks the histories (default: 1).")
  private @Nullable Long seed;

  @Override
  Report report() {
    if ((budget != null && !driver.isGiven()) || (seed != null && budget == null)) {
      throw new BadInput("--budget goes with --driver or --wiredtiger, and --seed with --budget");
    }
    Judge judge = proposal.judge(spec());
    if (!driver.isGiven()) {
      return verification(judge, List.of()).conform();
    }
    Plan.Budget limit =
        budget == null ? Plan.Budget.NONE : new Plan.Budget(budget, seed == null ? 1 : seed);
    Explorer explorer = explorer();
    // Start the driver first, so that a broken one is reported before minutes of searching.
    try (Driver started = driver.start()) {
      List<Explorer.Result> results = explorer.cachedOrSearch(judge.rules(), scopes());
      return DriverCheck.run(judge, started, results, limit, err()::println);
    }
  }
}

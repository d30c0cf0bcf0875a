package dev.epochal.cli;

import dev.epochal.maintain.past.PastRules;
import dev.epochal.maintain.past.Remedies;
import dev.epochal.report.Report;
import dev.epochal.search.Explorer;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that review rules from WiredTiger's past. */
final class PastCommands {
  private PastCommands() {}

  @Command(
      name = "history",
      description =
          "Review WiredTiger's earlier and rejected rules, beside the harm that each did.",
      footer = "%nExample: epochal history tickets")
  static final class HistoryCommand extends SearchCommand {
    @Option(names = "--first", description = "Stop each review at its first harm.")
    private boolean first;

    @Parameters(
        paramLabel = "NAME",
        description = "tickets, fixed, argued, or one rule's name (default: all).")
    private List<String> names = new ArrayList<>();

    @Override
    Report report() {

      return new PastRules(explorer(), spec(), scopesWithPromises()).review(names, first);
    }
  }

  @Command(
      name = "remedies",
      description =
          "Compare the remedies for a publish at an epoch that a checkpoint already covers.",
      footer = "%nExample: epochal remedies")
  static final class RemediesCommand extends ReportCommand {
    @Mixin private LimitOptions limits = new LimitOptions();

    @Override
    Report report() {
      return new Remedies(limits.explorer(Explorer.Limits.QUICK, progress()), spec()).compare();
    }
  }
}

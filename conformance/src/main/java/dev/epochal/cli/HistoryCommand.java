package dev.epochal.cli;

import dev.epochal.maintain.past.PastRules;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "history",
    description = "Review WiredTiger's earlier and rejected rules, beside the harm that each did.",
    footer = "%nExample: epochal history tickets")
final class HistoryCommand extends ReportCommand {
  @Mixin private SearchOptions search = new SearchOptions();

  @Option(names = "--first", description = "Stop each review at its first harm.")
  private boolean first;

  @Parameters(
      paramLabel = "NAME",
      description = "tickets, fixed, argued, or one rule's name (default: all).")
  private List<String> names = new ArrayList<>();

  @Override
  Report report() {
    Spec spec = spec();
    // No promise applies to the wild client, so its scopes cannot change a verdict.
    return new PastRules(
            search.explorer(spec, err()),
            spec,
            search.scopes(spec).stream().filter(scope -> !scope.isWild()).toList())
        .review(names, first);
  }
}

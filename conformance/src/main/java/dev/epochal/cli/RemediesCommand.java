package dev.epochal.cli;

import dev.epochal.maintain.past.Remedies;
import dev.epochal.report.Report;
import dev.epochal.search.Explorer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "remedies",
    description =
        "Compare the remedies for a publish at an epoch that a checkpoint already covers.",
    footer = "%nExample: epochal remedies")
final class RemediesCommand extends ReportCommand {
  @Mixin private LimitOptions limits = new LimitOptions();

  @Override
  Report report() {
    return new Remedies(limits.explorer(Explorer.Limits.QUICK, err()), spec()).compare();
  }
}

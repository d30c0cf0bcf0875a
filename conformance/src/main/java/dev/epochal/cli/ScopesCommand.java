package dev.epochal.cli;

import dev.epochal.history.Mode;
import dev.epochal.model.Spec;
import dev.epochal.reference.ScopeIndex;
import dev.epochal.report.Report;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scopes",
    description = "List the scopes, with the story, bounds and size of each.",
    footer = "%nExample: epochal scopes --mode legacy")
final class ScopesCommand extends ReportCommand {
  @Option(names = "--mode", paramLabel = "MODE", description = "Only epoch, legacy or mixed.")
  private @Nullable Mode mode;

  @Override
  Report report() {
    Spec spec = spec();
    return new ScopeIndex(
            spec,
            spec.scopes().stream()
                .filter(scope -> mode == null || scope.hasAClientIn(mode))
                .toList())
        .report();
  }
}

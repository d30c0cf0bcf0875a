package dev.epochal.cli;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.search.Explorer;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "pin",
    description =
        "Record each scope's counts and findings as the known ones, in a copy of the spec.",
    footer = "%nExample: epochal pin --spec spec")
final class PinCommand extends ReportCommand {
  @Mixin private SearchOptions search = new SearchOptions();

  @Override
  Report report() {
    Path folder =
        specFolder()
            .orElseThrow(
                () -> new BadInput("pin needs --spec DIR, the folder whose pins it rewrites"));
    if (search.widens()) {
      throw new BadInput("pin records the scopes as they are, so it cannot widen them");
    }
    Spec spec = spec();
    List<Explorer.Result> results =
        search.explorer(spec, err()).cachedOrSearch(RuleSet.current(spec), search.scopes(spec));
    results.forEach(
        result ->
            TextFile.write(
                folder.resolve(Pins.path(result.scope())),
                Pins.of(spec, result.scope(), result.found()).json()));
    String verdict =
        "Pinned "
            + Words.count(results.size(), "scope")
            + " in "
            + folder.resolve("pins")
            + ". Read the difference before you commit it.";
    return new Report("pin", Status.NOTHING_NEW, verdict, List.of(Verification.explored(results)));
  }
}

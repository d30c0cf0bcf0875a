package dev.epochal.cli;

import dev.epochal.model.RuleSet;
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

@Command(
    name = "pin",
    description =
        "Record each scope's counts and findings as the known ones, in a copy of the spec.",
    footer = "%nExample: epochal pin --spec spec")
final class PinCommand extends SearchCommand {
  @Override
  Report report() {
    if (specFolder().isEmpty()) {
      throw new BadInput("pin needs --spec DIR, the folder whose pins it rewrites");
    } else if (widens()) {
      throw new BadInput("pin records the scopes as they are, so it cannot widen them");
    }
    Path folder = specFolder().orElseThrow();
    List<Explorer.Result> results = explorer().cachedOrSearch(RuleSet.current(spec()), scopes());
    for (Explorer.Result result : results) {
      Pins pins = Pins.of(spec(), result.scope(), result.found());
      TextFile.write(folder.resolve(Pins.path(result.scope())), pins.json());
    }
    String verdict =
        "Pinned %s in %s. Read the difference before you commit it."
            .formatted(Words.count(results.size(), "scope"), folder.resolve("pins"));
    return new Report("pin", Status.NOTHING_NEW, verdict, List.of(Verification.explored(results)));
  }
}

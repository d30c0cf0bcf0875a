package dev.epochal.export;

import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Exports a scope as files for stock TLC, with the promises as invariants. */
public final class TlcExport {
  private static final String CONFIG = Model.ROOT + ".cfg";
  private static final String MARK = "\\* Written by epochal export.";

  private TlcExport() {}

  /**
   * Writes the files into a folder. It overwrites an earlier export, and refuses to overwrite
   * anything else.
   */
  public static void write(RuleSet rules, Scope scope, Path folder) {
    Map<String, String> files = files(rules, scope);
    Path config = folder.resolve(CONFIG);
    if (!Files.exists(config) || !TextFile.read(config).startsWith(MARK)) {
      for (String name : files.keySet()) {
        if (Files.exists(folder.resolve(name))) {
          throw new BadInput(folder.resolve(name) + ": already exists; export to an empty folder");
        }
      }
    }
    files.forEach((name, text) -> TextFile.write(folder.resolve(name), text));
  }

  /** Returns the shell command that checks an exported folder. */
  public static String command(Scope scope, Path folder) {
    // Some versions of TLC miss liveness violations with several workers.
    return "java -XX:+UseParallelGC -cp tla2tools.jar tlc2.TLC -workers %s %s"
        .formatted(
            scope.checksLiveness() ? "1" : "auto",
            Words.shell(folder.resolve(Model.ROOT + ".tla").toString()));
  }

  /**
   * Returns a warning that TLC will stop early, if today's rules are known to break a promise in
   * this scope.
   */
  public static Optional<String> knownHoles(Spec spec, Scope scope) {
    List<String> invariants =
        Pins.of(spec, scope).stream()
            .flatMap(pins -> pins.brokenForTheCarefulClient().stream())
            .map(Catalog::invariant)
            .toList();
    return invariants.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Today's rules have a known hole in %s (see docs/findings.md), so TLC stops at %s. To check the rest, delete that from %s."
                .formatted(scope.name(), String.join(" or ", invariants), CONFIG));
  }

  static Map<String, String> files(RuleSet rules, Scope scope) {
    Map<String, String> files =
        rules.files(
            scope.isWild()
                ? scope
                : scope.with(scope.config().withSection("INVARIANTS", invariants(rules))));
    String remark =
        scope.isWild()
            ? "\\* The wild client has no log, so no promise applies.\n"
            : knownHoles(rules.spec(), scope).map(holes -> "\\* " + holes + "\n").orElse("");
    files.compute(
        CONFIG, (name, config) -> MARK + "\n\\* " + scope.about() + "\n" + remark + config);
    return files;
  }

  private static List<String> invariants(RuleSet rules) {
    List<String> names =
        rules.spec().parsed("MCClient").definitions("MCClient").stream()
            .filter(each -> each.name().startsWith("Keeps") && each.parameters().isEmpty())
            .map(Definition::name)
            .toList();
    if (names.isEmpty()) {
      throw new BadInput("MCClient.tla has no Keeps invariants, so TLC would check no promise");
    }
    return names;
  }
}

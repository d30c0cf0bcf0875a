package dev.epochal.mutate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.epochal.explore.Finding;
import dev.epochal.spec.Scope;
import dev.epochal.spec.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.Digest;
import dev.epochal.support.Json;
import dev.epochal.support.Resources;
import dev.epochal.support.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finished mutants, kept so that a stopped run resumes. Any change to the program voids them. */
final class Fates {
  private record Kept(Fate.Catch caught, String where, List<Finding> findings) {}

  private final Path folder;
  private final long inputs;

  Fates(Path folder, Spec unmutated, List<Scope> scopes) {
    this.folder = folder;
    List<String> program =
        Resources.under("dev/epochal").values().stream()
            .map(bytes -> new String(bytes, ISO_8859_1))
            .toList();
    inputs = Digest.of(List.of(program, unmutated.modules(), scopes));
  }

  Fate recall(Mutant mutant, Function<Mutant, Fate> trial) {
    long key = Digest.of(List.of(inputs, mutant.name(), mutant.spec().modules()));
    Path file = folder.resolve("mutant-" + Long.toHexString(key) + ".json");
    return read(file, key)
        .map(kept -> new Fate(mutant, kept.caught(), kept.where(), kept.findings()))
        .orElseGet(() -> write(file, key, trial.apply(mutant)));
  }

  /** A damaged entry is as good as none. */
  private static Optional<Kept> read(Path file, long key) {
    try {
      String[] entry = Files.readString(file).split("\n", 2);
      return entry.length == 2 && entry[0].equals(seal(key, entry[1]))
          ? Optional.of(Json.OWN.readValue(entry[1], Kept.class))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static Fate write(Path file, long key, Fate fate) {
    try {
      if (!fate.gaveUp()) {
        String body =
            Json.OWN.writeValueAsString(new Kept(fate.caught(), fate.where(), fate.findings()));
        TextFile.write(file, seal(key, body) + "\n" + body);
      }
    } catch (IOException | BadInput e) {
      System.err.println("epochal: not cached: " + e.getMessage());
    }
    return fate;
  }

  private static String seal(long key, String body) {
    return Long.toHexString(Digest.of(List.of(key, body)));
  }
}

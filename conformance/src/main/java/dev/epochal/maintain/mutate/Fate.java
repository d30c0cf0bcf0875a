package dev.epochal.maintain.mutate;

import dev.epochal.search.Finding;
import java.util.List;

/**
 * What became of a mutant.
 *
 * @param where the scope that caught it, or why TLC gave no verdict
 * @param findings those that the unmutated spec lacks there
 */
record Fate(Mutant mutant, Catch caught, String where, List<Finding> findings) {
  /** What catches a mutant. */
  enum Catch {
    PROMISE("a promise"),
    CONFORMANCE("only conformance"),
    EVALUATION("it cannot be evaluated"),
    NOTHING("nothing"),
    UNDECIDED("no verdict");

    final String words;

    Catch(String words) {
      this.words = words;
    }
  }

  Fate(Mutant mutant, Catch caught, String where) {
    this(mutant, caught, where, List.of());
  }

  /** Whether a limit may have cut its trial short, so that another run could end otherwise. */
  boolean gaveUp() {
    return caught == Catch.UNDECIDED
        || (!mutant.aim().isEmpty() && !promises().contains(mutant.aim()));
  }

  List<String> promises() {
    return findings.stream().map(Finding::promise).distinct().sorted().toList();
  }
}

package dev.epochal.maintain.mutate;

import dev.epochal.search.Finding;
import java.util.List;

/**
 * What became of a mutant.
 *
 * @param where the scope that caught it, or why TLC gave no verdict
 * @param findings those that the unmutated spec lacks there
 */
record Fate(String mutant, String guard, Catch caught, String where, List<Finding> findings) {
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

  static Fate of(Mutant mutant, Catch caught, String where, Finding... findings) {
    return new Fate(mutant.name(), mutant.guard(), caught, where, List.of(findings));
  }

  /** The promises that the mutant breaks, or else what catches it. */
  String describe() {
    return caught == Catch.PROMISE ? String.join(", ", promises()) : caught.words;
  }

  List<String> promises() {
    return findings.stream().map(Finding::promise).distinct().sorted().toList();
  }
}

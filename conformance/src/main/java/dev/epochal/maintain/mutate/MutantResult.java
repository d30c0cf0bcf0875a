package dev.epochal.maintain.mutate;

import dev.epochal.search.Finding;
import java.util.List;

/**
 * The result of testing one mutant.
 *
 * @param mutant the mutant's name
 * @param guard the guard that the mutant drops, or an empty string
 * @param where the scope that caught the mutant, or else the reason why there is no verdict
 * @param findings the findings in that scope that the unmutated spec does not have
 */
record MutantResult(
    String mutant, String guard, CaughtBy caught, String where, List<Finding> findings) {
  /** The kind of check that catches a mutant. */
  enum CaughtBy {
    PROMISE("a promise"),
    CONFORMANCE("only conformance"),
    EVALUATION("it cannot be evaluated"),
    NOTHING("nothing"),
    UNDECIDED("no verdict");

    final String words;

    CaughtBy(String words) {
      this.words = words;
    }
  }

  static MutantResult of(Mutant mutant, CaughtBy caught, String where) {
    return new MutantResult(mutant.name(), mutant.guard(), caught, where, List.of());
  }

  /** The promises that the mutant breaks, or else what catches it. */
  String describe() {
    return caught == CaughtBy.PROMISE ? String.join(", ", promises()) : caught.words;
  }

  List<String> promises() {
    return findings.stream().map(Finding::promise).distinct().sorted().toList();
  }
}

package dev.epochal.search;

import dev.epochal.support.NoVerdict;

/**
 * Somewhere to look for harm: a scope that TLC searches, random walks, or recorded histories. A
 * source only produces histories. {@link Counterexamples} decides which of them matter.
 */
public interface HistorySource {
  /** Hands over each history. If its thread is interrupted, it stops with {@link NoVerdict}. */
  void feed(Counterexamples counterexamples);

  /** For a source to call between two histories. */
  static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new NoVerdict("interrupted");
    }
  }
}

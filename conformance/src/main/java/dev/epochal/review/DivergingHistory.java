package dev.epochal.review;

import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import java.util.List;

/**
 * A history whose last call the proposal takes in another way than the base does.
 *
 * @param moves the calls, with a scope's names for nodes and tables
 * @param breaches the obligations that its client breaks
 */
record DivergingHistory(
    StepDifference difference, Mode mode, List<Move> moves, List<String> breaches) {
  boolean careful() {
    return breaches.isEmpty();
  }
}

package dev.epochal.review;

import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import java.util.List;

/**
 * A history whose last call the proposal takes in another way than the base does.
 *
 * @param moves the calls, with a scope's names for nodes and tables
 * @param careful whether its client keeps every obligation
 */
record DivergingHistory(StepDifference difference, Mode mode, List<Move> moves, boolean careful) {}

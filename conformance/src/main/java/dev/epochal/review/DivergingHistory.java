package dev.epochal.review;

import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import java.util.List;

/**
 * A history whose last call the proposal takes another way, and so one to follow up.
 *
 * @param moves in a scope's own names and numbers
 */
record DivergingHistory(StepDifference parting, Mode mode, List<Move> moves, boolean careful) {}

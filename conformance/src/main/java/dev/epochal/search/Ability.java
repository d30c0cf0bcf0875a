package dev.epochal.search;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Table;
import dev.epochal.history.Calls;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.Words;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Names what a careful client got done in a step, such as "drop on a leader". A review checks that
 * a change takes none of these away, since that would hide every finding that needs it.
 */
final class Ability {
  private Ability() {}

  /** What a step shows that the client can do, in words that follow "can". */
  static Optional<String> shownBy(NodeState before, Move move, Observation observed) {
    NodeState after = observed.node();
    if (observed.outcome() != Outcome.Kind.OK || after == null || !isDone(before, move, after)) {
      return Optional.empty();
    }
    Table table = before.tables().get(Objects.toString(move.call().table(), ""));
    boolean hasRows =
        Calls.of(move).whole() == Op.DROP
            && table != null
            && !Fields.rows(table).equals(Fields.rows(Set.of()));
    return Optional.of(
        move.wholeOp()
            + (hasRows ? " a table with rows" : "")
            + " on a "
            + Words.lower(before.role().name())
            + (before.stepDownTs() == Epochs.NONE ? "" : " in the window"));
  }

  /** A checkpoint or a pickup may return ok and do nothing. */
  private static boolean isDone(NodeState before, Move move, NodeState after) {
    Op op = Calls.of(move).whole();
    return (op == Op.CHECKPOINT || op == Op.PICKUP)
        ? !after.last().equals(before.last())
        : !after.equals(before);
  }
}

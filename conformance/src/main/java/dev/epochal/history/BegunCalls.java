package dev.epochal.history;

import dev.epochal.engine.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows the calls that are made in parts. The spec lets a later part do nothing when its call is
 * over, so it would also let one pass whose first part was left out.
 */
public final class BegunCalls {
  private static final Map<Op, Op> FIRST_PARTS =
      Map.of(
          Op.CHECKPOINT_FINISH, Op.CHECKPOINT_BEGIN,
          Op.PUBLISH_FINISH, Op.PUBLISH_BEGIN,
          Op.PICKUP_NEXT, Op.PICKUP_BEGIN);

  private final Map<String, Set<Op>> made = new HashMap<>();

  /** Takes the next move, and says so if it goes on with a call that its node has not begun. */
  public Optional<String> missedBy(Move move, boolean blocked) {
    Set<Op> own = made.computeIfAbsent(move.node(), node -> new HashSet<>());
    if (move.opens()) {
      own.clear();
    }
    Op op = move.call().op();
    Op first = FIRST_PARTS.get(op);
    if (first == null) {
      own.add(op);
      return Optional.empty();
    }
    boolean goesOn = blocked || op == Op.PICKUP_NEXT;
    return (goesOn ? own.contains(first) : own.remove(first))
        ? Optional.empty()
        : Optional.of(move.op() + " has no " + Calls.name(first) + " before it");
  }
}

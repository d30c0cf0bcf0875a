package dev.epochal.history;

import dev.epochal.engine.Op;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that each later piece of a call, such as {@code checkpoint_finish}, follows its first
 * piece. The spec lets a later piece do nothing once its call is over, so it would not notice a
 * history that leaves the first piece out.
 */
public final class BegunCalls {
  private final Map<String, Set<Op>> made = new HashMap<>();

  /** Takes the next move. Returns a message if it continues a call that its node has not begun. */
  public Optional<String> missedBy(Move move, boolean blocked) {
    Set<Op> own = made.computeIfAbsent(move.node(), node -> new HashSet<>());
    if (move.opens()) {
      own.clear();
    }
    Signature call = Calls.of(move);
    if (!call.goesOn()) {
      own.add(call.op());
      return Optional.empty();
    }
    List<Op> firsts =
        Calls.ALL.stream()
            .filter(
                other -> other.whole() == call.whole() && other.piece() == Signature.Piece.FIRST)
            .map(Signature::op)
            .toList();
    boolean stillBegun = blocked || call.piece() == Signature.Piece.NEXT;
    return (stillBegun ? firsts.stream().anyMatch(own::contains) : own.removeAll(firsts))
        ? Optional.empty()
        : Optional.of(call.name() + " has no " + Calls.of(firsts.get(0)).name() + " before it");
  }
}

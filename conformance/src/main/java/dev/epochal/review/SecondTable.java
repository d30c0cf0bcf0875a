package dev.epochal.review;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Calls;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Adds a second table to a history about one. A rule that picks the wrong table, or handles only
 * one, then meets each rare situation that some known history is about. Its calls come first.
 */
enum SecondTable {
  /** The second table is created and published with the first, and then left alone. */
  IDLE(Set.of(Op.CREATE, Op.PUBLISH)),
  /** The second table gets every call that the first gets. */
  MIRRORED(Set.of(Op.CREATE, Op.PUBLISH, Op.DROP, Op.WRITE));

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable one.
  private final Set<Op> copied;

  SecondTable(Set<Op> copied) {
    this.copied = copied;
  }

  /**
   * The history up to its first lapse, with the second table. Nothing unless it has just one table.
   */
  Optional<History> addTo(History history, Judge judge) {
    List<Move> careful = history.moves().subList(0, judge.tryOut(history).carefulSteps());
    if (Numbering.of(careful).tables().size() != 1) {
      return Optional.empty();
    }
    List<Move> moves = new ArrayList<>();
    for (Move move : careful) {
      Op op = Calls.of(move).whole();
      if (move.call().table() != null && copied.contains(op)) {
        moves.add(
            new Move(
                move.node(),
                new Call(op, "beside_" + move.call().table(), move.call().value(), Marks.EMPTY)));
        if (judge.tryOut(new History(moves, history.mode())).carefulSteps() < moves.size()) {
          moves.remove(moves.size() - 1);
        }
      }
      moves.add(move);
    }
    return Optional.of(new History(moves, history.mode()));
  }
}

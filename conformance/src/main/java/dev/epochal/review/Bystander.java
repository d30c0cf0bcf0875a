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
 * Tells a story about one table again, beside a second that comes first. A rule that picks the
 * wrong table, or sees to just one, then meets every rare situation that some story is about.
 */
enum Bystander {
  /** It is created with the table, and left alone. */
  IDLE(Set.of(Op.CREATE, Op.PUBLISH)),
  /** All that befalls the table befalls it too. */
  TWIN(Set.of(Op.CREATE, Op.PUBLISH, Op.DROP, Op.WRITE));

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable one.
  private final Set<Op> copied;

  Bystander(Set<Op> copied) {
    this.copied = copied;
  }

  /** The careful start of a history with this bystander, unless it has several tables already. */
  Optional<History> beside(History history, Judge judge) {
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

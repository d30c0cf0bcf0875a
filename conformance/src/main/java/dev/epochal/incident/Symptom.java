package dev.epochal.incident;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What a log showed at one call. A shorter history shows it too if its last call has the same gist,
 * and the others break no obligation that the log did not.
 */
record Symptom(Function<List<Move>, World> worlds, Gist gist, Object wanted, Set<String> lapses)
    implements Shrinker.Failure {
  /** Makes the last call on a world, and gives what must stay the same. */
  interface Gist extends BiFunction<World, Move, Object> {}

  /** Leaves out the calls that now find their node closed, or fail. */
  @Override
  public Optional<List<Move>> in(List<Move> moves) {
    World world = worlds.apply(asScenario(moves));
    Move last = moves.get(moves.size() - 1);
    List<Move> made = new ArrayList<>();
    for (Move move : moves.subList(0, moves.size() - 1)) {
      World.Ruling ruling = Replay.make(world, move);
      if (ruling == null) {
        continue;
      }
      if (!lapses.containsAll(ruling.breaches())) {
        return Optional.empty();
      }
      if (ruling.outcome() == Outcome.Kind.OK
          || ruling.outcome() == Outcome.Kind.PANIC
          || move.call().op() == Op.PUBLISH_FINISH) {
        made.add(move);
      }
    }
    made.add(last);
    return gist.apply(world, last).equals(wanted) ? Optional.of(made) : Optional.empty();
  }

  /** The calls as a scenario has them: a node is closed before it opens again, and only then. */
  static List<Move> asScenario(List<Move> moves) {
    List<Move> all = new ArrayList<>();
    Set<String> opened = new HashSet<>();
    for (Move move : moves) {
      if (move.opens() && !opened.add(move.node())) {
        all.add(new Move(move.node(), Call.close()));
      }
      if (move.call().op() != Op.CLOSE || opened.remove(move.node())) {
        all.add(move);
      }
    }
    return all;
  }
}

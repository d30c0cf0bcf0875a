package dev.epochal.validate;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Move;
import dev.epochal.validate.World.Ruling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Leaves calls out of a history for as long as its last call still shows the same, and the others
 * break no obligation that they did not break before. The work is bounded by the history's length.
 */
final class Shrinker {
  private static final int SPARE_CALLS = 30_000;

  /** Makes the last call on a world, and gives what must stay the same. */
  interface Gist extends BiFunction<World, Move, Object> {}

  private final Function<List<Move>, World> worlds;
  private final Gist gist;
  private final Object wanted;
  private final Set<String> lapses;
  private final Move last;
  private List<Move> before;
  private long budget;

  private Shrinker(
      List<Move> moves,
      Function<List<Move>, World> worlds,
      Gist gist,
      Object wanted,
      Set<String> lapses) {
    this.worlds = worlds;
    this.gist = gist;
    this.wanted = wanted;
    this.lapses = lapses;
    last = moves.get(moves.size() - 1);
    before = moves.subList(0, moves.size() - 1);
    budget = SPARE_CALLS + 4L * moves.size();
  }

  /** Tries first with only the calls on one table, which is nothing if none is suspected. */
  static List<Move> shrink(
      List<Move> moves,
      Function<List<Move>, World> worlds,
      Gist gist,
      Object wanted,
      Set<String> lapses,
      String suspect) {
    Shrinker shrinker = new Shrinker(moves, worlds, gist, wanted, lapses);
    boolean unused =
        shrinker.keeps(
            moves.subList(0, moves.size() - 1).stream()
                .filter(move -> Objects.toString(move.call().table(), suspect).equals(suspect))
                .toList());
    shrinker.dropGroups(move -> Optional.ofNullable(move.call().table()));
    shrinker.dropGroups(move -> Optional.of(move.node()));
    shrinker.dropGroups(move -> Optional.of(move.wholeOp()));
    for (int size = Integer.MAX_VALUE; shrinker.before.size() < size; ) {
      size = shrinker.before.size();
      shrinker.dropRuns();
    }
    return shrinker.complete(shrinker.before);
  }

  /** Leaves out all calls that share a key, for many keys at once and then for fewer. */
  private void dropGroups(Function<Move, Optional<String>> key) {
    List<String> keys =
        before.stream().flatMap(move -> key.apply(move).stream()).distinct().toList();
    Set<String> left = new HashSet<>(keys);
    for (int size = Math.max(1, keys.size() / 2); size > 0; size /= 2) {
      for (int from = 0; from < keys.size() && budget > 0; from += size) {
        Set<String> group = new HashSet<>(keys.subList(from, Math.min(keys.size(), from + size)));
        group.retainAll(left);
        if (!group.isEmpty()
            && keeps(
                before.stream()
                    .filter(move -> key.apply(move).filter(group::contains).isEmpty())
                    .toList())) {
          left.removeAll(group);
        }
      }
    }
  }

  private void dropRuns() {
    for (int size = Math.max(1, before.size() / 2); size > 0; size -= Math.max(1, size / 2)) {
      for (int to = before.size(); to > 0 && budget > 0; to = Math.min(to - size, before.size())) {
        int end = to;
        int start = to - size;
        boolean unused =
            keeps(
                IntStream.range(0, before.size())
                    .filter(i -> i < start || i >= end)
                    .mapToObj(before::get)
                    .toList());
      }
    }
  }

  /** Takes the candidate if it will do, less the calls that now find their node closed or fail. */
  private boolean keeps(List<Move> candidate) {
    World world = worlds.apply(complete(candidate));
    List<Move> made = new ArrayList<>();
    for (Move move : candidate) {
      budget--;
      Ruling ruling = Replay.make(world, move);
      if (ruling == null) {
        continue;
      }
      if (!lapses.containsAll(ruling.breaches())) {
        return false;
      }
      if (ruling.outcome() == Outcome.Kind.OK
          || ruling.outcome() == Outcome.Kind.PANIC
          || move.call().op() == Op.PUBLISH_FINISH) {
        made.add(move);
      }
    }
    boolean same = gist.apply(world, last).equals(wanted);
    before = same ? made : before;
    return same;
  }

  /** The calls and the last one, as a scenario has them: a node is closed only while it is open. */
  private List<Move> complete(List<Move> moves) {
    List<Move> all = new ArrayList<>();
    Set<String> opened = new HashSet<>();
    for (int i = 0; i <= moves.size(); i++) {
      Move move = i < moves.size() ? moves.get(i) : last;
      if (Replay.opens(move) && !opened.add(move.node())) {
        all.add(new Move(move.node(), Call.close()));
      }
      if (move.call().op() != Op.CLOSE || opened.remove(move.node())) {
        all.add(move);
      }
    }
    return all;
  }
}

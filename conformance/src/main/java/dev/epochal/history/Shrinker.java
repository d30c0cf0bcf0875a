package dev.epochal.history;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Leaves calls out of a failing history until no single one can go, or its budget is spent. */
public final class Shrinker {
  /** Up to this length every pair is tried too: a create cannot go without its publish. */
  private static final int SHORT = 40;

  /** What must go on happening, at a history's last call. */
  public interface Failure {
    /** If these calls show it, those of them that it takes. */
    Optional<List<Move>> in(List<Move> moves);
  }

  private final Failure failure;
  private List<Move> moves;
  private long budget;

  private Shrinker(List<Move> moves, Failure failure, long budget) {
    this.moves = moves;
    this.failure = failure;
    this.budget = budget;
  }

  /** The budget counts the calls of all the histories that are tried. */
  public static List<Move> shrink(List<Move> moves, Failure failure, long budget) {
    Shrinker shrinker = new Shrinker(moves, failure, budget);
    int before;
    do {
      before = shrinker.moves.size();
      shrinker.dropGroups(move -> Optional.ofNullable(move.call().table()));
      shrinker.dropGroups(move -> Optional.of(move.node()));
      shrinker.dropGroups(move -> Optional.of(move.wholeOp()));
      shrinker.dropRuns();
      if (shrinker.moves.size() == before && before <= SHORT) {
        shrinker.dropAPair();
      }
    } while (shrinker.moves.size() < before);
    return shrinker.moves;
  }

  /** Leaves out all calls that share a key, for many keys at once and then for fewer. */
  private void dropGroups(Function<Move, Optional<String>> key) {
    List<String> keys =
        moves.stream().flatMap(move -> key.apply(move).stream()).distinct().toList();
    Set<String> left = new HashSet<>(keys);
    for (int size = Math.max(1, keys.size() / 2); size > 0; size /= 2) {
      for (int from = 0; from < keys.size(); from += size) {
        Set<String> group = new HashSet<>(keys.subList(from, Math.min(keys.size(), from + size)));
        group.retainAll(left);
        if (!group.isEmpty()
            && drops(i -> key.apply(moves.get(i)).filter(group::contains).isPresent())) {
          left.removeAll(group);
        }
      }
    }
  }

  private void dropRuns() {
    for (int size = Math.max(1, moves.size() / 2); size > 0; size -= Math.max(1, size / 2)) {
      for (int to = moves.size() - 1; to > 0; to = Math.min(to - size, moves.size() - 1)) {
        int end = to;
        int start = to - size;
        drops(i -> i >= start && i < end);
      }
    }
  }

  private void dropAPair() {
    for (int second = moves.size() - 2; second > 0; second--) {
      for (int first = second - 1; first >= 0; first--) {
        if (drops(Set.of(first, second)::contains)) {
          return;
        }
      }
    }
  }

  /** Goes on without the calls at these places, if it still fails. The last call always stays. */
  private boolean drops(IntPredicate places) {
    if (budget <= 0) {
      return false;
    }
    List<Move> rest =
        IntStream.range(0, moves.size())
            .filter(i -> i == moves.size() - 1 || !places.test(i))
            .mapToObj(moves::get)
            .toList();
    budget -= rest.size();
    Optional<List<Move>> failing = failure.in(rest);
    failing.ifPresent(shorter -> moves = shorter);
    return failing.isPresent();
  }
}

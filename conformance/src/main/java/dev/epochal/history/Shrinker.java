package dev.epochal.history;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Removes calls from a failing history, until no single one can go or the budget is spent. */
public final class Shrinker {
  /**
   * In a history of at most this length, pairs of calls are removed too. A create, for one, can be
   * removed only together with its publish.
   */
  private static final int SHORT = 40;

  /** The failure that a shortened history must still show at its last call. */
  public interface Failure {
    /** If the calls still show the failure, returns those that lead up to it. */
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

  /** Returns the shortened history. The budget is the most calls in all that are tried. */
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

  /**
   * Tries to remove all the calls that share a key, such as a table's name. It starts with many
   * keys at once, and then tries fewer.
   */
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

  /**
   * Removes the calls at these positions if the rest still fails, and says whether it did. The last
   * call always stays.
   */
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

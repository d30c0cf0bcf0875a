package dev.epochal.simulate;

import dev.epochal.history.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Removes steps from a failing history until no single one can go. */
final class Shrinker {
  /** Below this length every pair is tried too: a create cannot go without its publish. */
  private static final int SHORT = 40;

  private final Function<List<Move>, Optional<List<Move>>> failure;
  private List<Move> moves;

  private Shrinker(List<Move> moves, Function<List<Move>, Optional<List<Move>>> failure) {
    this.moves = moves;
    this.failure = failure;
  }

  /**
   * Shrinks a history.
   *
   * @param failure gives the start of a history that ends in the failure, if it has the failure
   */
  static List<Move> shrink(List<Move> moves, Function<List<Move>, Optional<List<Move>>> failure) {
    Shrinker shrinker = new Shrinker(moves, failure);
    int before;
    do {
      before = shrinker.moves.size();
      shrinker.removeEach(move -> move.call().table());
      shrinker.removeEach(Move::node);
      shrinker.removeEach(Move::wholeOp);
      shrinker.removeRuns();
      if (shrinker.moves.size() == before && before <= SHORT) {
        shrinker.removePairs();
      }
    } while (shrinker.moves.size() < before);
    return shrinker.moves;
  }

  private void removeEach(Function<Move, ?> feature) {
    for (Object value : moves.stream().map(feature).filter(Objects::nonNull).distinct().toList()) {
      Predicate<Move> has = move -> value.equals(feature.apply(move));
      accepts(moves.stream().filter(has.negate()).toList());
    }
  }

  private void removeRuns() {
    for (int length = Integer.highestOneBit(moves.size()); length > 0; length /= 2) {
      for (int end = moves.size() - 1; end >= length; end = Math.min(end - length, moves.size())) {
        List<Move> rest = new ArrayList<>(moves);
        rest.subList(end - length, end).clear();
        accepts(rest);
      }
    }
  }

  private void removePairs() {
    for (int second = moves.size() - 2; second > 0; second--) {
      for (int first = second - 1; first >= 0; first--) {
        List<Move> rest = new ArrayList<>(moves);
        rest.remove(second);
        rest.remove(first);
        if (accepts(rest)) {
          return;
        }
      }
    }
  }

  private boolean accepts(List<Move> candidate) {
    Optional<List<Move>> failing = failure.apply(candidate);
    failing.ifPresent(shorter -> moves = shorter);
    return failing.isPresent();
  }
}

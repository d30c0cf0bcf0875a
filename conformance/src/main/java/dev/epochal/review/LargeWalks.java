package dev.epochal.review;

import static java.util.Comparator.comparingDouble;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Decision;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Signature;
import dev.epochal.history.Trace;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Counterexamples;
import dev.epochal.search.Design;
import dev.epochal.search.HistorySource;
import dev.epochal.search.Progress;
import dev.epochal.search.SimulatedClient;
import dev.epochal.search.Walk;
import dev.epochal.support.Digest;
import dev.epochal.support.Parallel;
import dev.epochal.support.Watchdog;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Walks that are large enough to pass a number that a proposal compares a count with. A random walk
 * would hardly ever get so many tables into one state. So each of these is a short walk on one
 * table, in which every call on that table is repeated for many tables, or every write for many
 * rows.
 */
final class LargeWalks {
  /** One table's queue and a counter grow only call by call, so they are taken less far. */
  private static final int MOST_IN_SEQUENCE = 32;

  private static final int CALLS_FOR_EACH_IN_SEQUENCE = 30;
  private static final int LONG_WALKS = 4;
  private static final int SHORT_WALKS = 150;
  private static final int SHORT_LENGTH = 30;
  private static final Behaviour.Size SMALL = new Behaviour.Size(2, 1);

  /** A call costs time in proportion to the size. This limits the sum, in one mode and one kind. */
  private static final long BUDGET = 1_000_000;

  private static final int FEWEST_WALKS = 2;
  private static final int MOST_WALKS = 40;

  /** What there is to be many of. */
  private enum Many {
    TABLES,
    ROWS;

    boolean repeats(Move move) {
      return this == ROWS ? move.call().op() == Op.WRITE : move.call().table() != null;
    }

    /** For rows, all numbers are multiplied, which leaves room for a row's copies just below it. */
    Stream<Move> copies(Move move, int size) {
      Call call = this == ROWS ? Argument.renumbered(move.call(), old -> old * size) : move.call();
      Op whole =
          Calls.of(move).piece() == Signature.Piece.FIRST ? Calls.of(move).whole() : call.op();
      return !repeats(move)
          ? Stream.of(new Move(move.node(), call))
          : IntStream.rangeClosed(1, size)
              .mapToObj(
                  i ->
                      this == ROWS
                          ? Call.write("t1", call.value() - size + i)
                          : new Call(whole, "t" + i, call.value(), call.marks()))
              .map(copy -> new Move(move.node(), copy));
    }
  }

  private final Progress progress;
  private final Design changed;
  private final ReviewPlan plan;
  private final LongAdder walks = new LongAdder();
  private volatile int largest;

  LargeWalks(Progress progress, Design changed, ReviewPlan plan) {
    this.progress = progress;
    this.changed = changed;
    this.plan = plan;
  }

  /** Goes two past the limit, since a rule may count the other tables and test for "more than". */
  void past(int limit, Counterexamples into) {
    int size = limit + 2;
    largest = size;
    progress.note("simulating with " + Words.number(size) + " tables, and with as many rows");
    Parallel.map(
        plan.beyond().stream().filter(Set.of(Mode.EPOCH, Mode.LEGACY)::contains).sorted().toList(),
        mode -> {
          Watchdog.runStage(() -> walkIn(mode, size, into));
          return mode;
        });
  }

  /** How many of these walks were made and how large they were, or nothing if there were none. */
  Stream<String> amount() {
    return walks.sum() == 0
        ? Stream.empty()
        : Stream.of(
            Words.count(walks.sum(), "behaviour")
                + " that aimed at a size of "
                + Words.number(largest));
  }

  private void walkIn(Mode mode, int size, Counterexamples into) {
    SimulatedClient client = changed.client(mode);
    Random seeds = new Random(Digest.mix(plan.seed(), Digest.of(mode)));
    List<List<Move>> shortWalks =
        Stream.generate(() -> Behaviour.draw(seeds.nextLong(), SMALL, SHORT_LENGTH, false))
            .limit(SHORT_WALKS)
            .map(behaviour -> succeeded(client.start(SMALL).wander(behaviour).trace()))
            .toList();
    for (Many many : Many.values()) {
      for (List<Move> moves : mostVaried(shortWalks, many, size)) {
        Walk walk = client.start(new Behaviour.Size(SMALL.nodes(), many == Many.TABLES ? size : 1));
        moves.stream().flatMap(move -> many.copies(move, size)).forEach(walk::makeIfAllowed);
        take(walk, into);
      }
    }
    for (int i = 0; size <= MOST_IN_SEQUENCE + 2 && i < LONG_WALKS * plan.effort(); i++) {
      // A restart would clear a counter, and a checkpoint would drain the queue.
      Set<Op> avoided = i % 2 == 0 ? Set.of(Op.CLOSE) : Set.of(Op.CLOSE, Op.CHECKPOINT, Op.WRITE);
      int length = size * CALLS_FOR_EACH_IN_SEQUENCE;
      take(
          client
              .start(SMALL)
              .wander(Behaviour.draw(seeds.nextLong(), SMALL, length, false).without(avoided))
              .wander(Behaviour.draw(seeds.nextLong(), SMALL, SHORT_LENGTH, false)),
          into);
    }
  }

  private void take(Walk walk, Counterexamples into) {
    HistorySource.stopIfInterrupted();
    walks.increment();
    into.take("simulation", walk.trace());
  }

  /** Picks the walks that add the most new situations for their cost, until the budget is spent. */
  private List<List<Move>> mostVaried(List<List<Move>> all, Many many, int size) {
    List<List<Move>> left = new ArrayList<>(all);
    left.removeIf(moves -> repeated(moves, many) == 0);
    List<List<Move>> chosen = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    long spent = 0;
    while (!left.isEmpty()
        && chosen.size() < MOST_WALKS
        && (chosen.size() < FEWEST_WALKS || spent < BUDGET * plan.effort())) {
      List<Move> best =
          Collections.max(
              left,
              comparingDouble(
                  moves ->
                      situations(moves, many).stream().filter(one -> !seen.contains(one)).count()
                          / Math.sqrt((double) repeated(moves, many))));
      left.remove(best);
      chosen.add(best);
      seen.addAll(situations(best, many));
      spent += repeated(best, many) * size * size;
    }
    return chosen;
  }

  /** Each call that comes after a repeated one, with each kind of call that came between them. */
  private static Set<String> situations(List<Move> moves, Many many) {
    Set<String> situations = new HashSet<>();
    List<Move> since = new ArrayList<>();
    for (Move move : moves) {
      for (Move earlier : since) {
        situations.add(earlier.wholeOp() + earlier.node().equals(move.node()) + move.wholeOp());
      }
      if (many.repeats(move) || !since.isEmpty()) {
        since.add(move);
      }
    }
    return situations;
  }

  private static long repeated(List<Move> moves, Many many) {
    return moves.stream().filter(many::repeats).count();
  }

  private static List<Move> succeeded(Trace trace) {
    return trace.events().stream()
        .filter(event -> Decision.of(event.observed()).isOk())
        .map(Trace.Event::move)
        .toList();
  }
}

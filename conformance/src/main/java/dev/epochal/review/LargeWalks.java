package dev.epochal.review;

import dev.epochal.engine.Op;
import dev.epochal.history.Mode;
import dev.epochal.history.Trace;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Comparison;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Walks that are large enough to pass a number that a proposal compares a count with. A random walk
 * would hardly ever get so many tables into one state. So each of these is a {@link ShortWalk}, in
 * which every call on the table is repeated for many tables, or every write for many rows.
 */
final class LargeWalks {
  private static final int SHORT_WALKS = 400;
  private static final int SHORT_LENGTH = 50;
  private static final Behaviour.Size SMALL = new Behaviour.Size(2, 1);

  /** A call takes time in proportion to the size. This limits their sum, in walks for details. */
  private static final long BUDGET = 200_000;

  /** One table's queue and a counter grow only call by call, so they are taken less far. */
  private static final int LARGEST_IN_SEQUENCE = 34;

  private static final int CALLS_FOR_EACH_IN_SEQUENCE = 30;
  private static final int LONG_WALKS = 8;

  /**
   * A history to each kind of step that differs in these walks. They are too large to go on from.
   */
  final SortedMap<StepDifference, DivergingHistory> diverging = new ConcurrentSkipListMap<>();

  private final Progress progress;
  private final Design base;
  private final Design changed;
  private final ReviewPlan plan;
  private final LongAdder walks = new LongAdder();
  private volatile int size;

  LargeWalks(Progress progress, Comparison comparison, ReviewPlan plan) {
    this.progress = progress;
    this.plan = plan;
    base = comparison.base();
    changed = comparison.changed();
  }

  /** Goes two past the limit, since a rule may count the other tables and test for "more than". */
  void past(int limit, Counterexamples into) {
    size = limit + 2;
    progress.note("simulating with " + Words.number(size) + " tables, and with as many rows");
    // The server is a narrower client in epoch mode, and mixed modes end most walks early.
    List<Mode> modes = Stream.of(Mode.EPOCH, Mode.LEGACY).filter(plan.beyond()::contains).toList();
    Parallel.map(
        modes,
        mode -> {
          Watchdog.runStage(() -> walkIn(mode, into));
          return mode;
        });
  }

  /** How many of these walks were made and how large they were, or nothing if there were none. */
  Optional<String> amount() {
    return Optional.of(Words.count(walks.sum(), "behaviour") + " of size " + Words.number(size))
        .filter(unused -> walks.sum() > 0);
  }

  private void walkIn(Mode mode, Counterexamples into) {
    SimulatedClient client = changed.client(mode);
    Random seeds = new Random(Digest.mix(plan.seed(), Digest.of(mode)));
    IntFunction<Behaviour> draw = length -> Behaviour.draw(seeds.nextLong(), SMALL, length, false);
    List<Trace> traces =
        Stream.generate(() -> client.start(SMALL).wander(draw.apply(SHORT_LENGTH)).trace())
            .limit(SHORT_WALKS)
            .toList();
    for (ShortWalk.Many many : ShortWalk.Many.values()) {
      Behaviour.Size large = many == ShortWalk.Many.TABLES ? new Behaviour.Size(2, size) : SMALL;
      for (ShortWalk small : varied(traces.stream().map(one -> ShortWalk.of(one, many)).toList())) {
        Walk walk = client.start(large);
        small.enlarged(size).forEach(walk::makeIfAllowed);
        take(walk.trace(), large, into);
      }
    }
    for (int i = 0; size <= LARGEST_IN_SEQUENCE && i < LONG_WALKS * plan.effort(); i++) {
      // A restart would clear a counter, and a checkpoint would drain the queue.
      Set<Op> avoided = i % 2 == 0 ? Set.of(Op.CLOSE) : Set.of(Op.CLOSE, Op.CHECKPOINT, Op.WRITE);
      Behaviour growing = draw.apply(size * CALLS_FOR_EACH_IN_SEQUENCE).without(avoided);
      take(
          client.start(SMALL).wander(growing).wander(draw.apply(SHORT_LENGTH)).trace(),
          SMALL,
          into);
    }
  }

  /** Enough walks to cover every situation, and then more for details while the budget lasts. */
  private List<ShortWalk> varied(List<ShortWalk> all) {
    List<ShortWalk> chosen = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    long spent = 0;
    while (true) {
      Optional<ShortWalk> next = ShortWalk.mostNew(all, ShortWalk::situations, seen);
      if (next.isEmpty() && spent < BUDGET * plan.effort()) {
        next = ShortWalk.mostNew(all, ShortWalk::details, seen);
      }
      if (next.isEmpty()) {
        return chosen;
      }
      chosen.add(next.get());
      seen.addAll(next.get().situations());
      seen.addAll(next.get().details());
      spent += next.get().repeatedCalls() * size * size;
    }
  }

  private void take(Trace walk, Behaviour.Size ofWalk, Counterexamples into) {
    HistorySource.stopIfInterrupted();
    walks.increment();
    into.take("simulation", walk);
    DivergingHistory.upToAMismatch(base, ofWalk, walk)
        .flatMap(moves -> DivergingHistory.of(base, ofWalk, walk, moves))
        .ifPresent(history -> diverging.putIfAbsent(history.difference().kind(), history));
  }
}

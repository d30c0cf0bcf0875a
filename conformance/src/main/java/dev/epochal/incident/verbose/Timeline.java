package dev.epochal.incident.verbose;

import dev.epochal.engine.Op;
import dev.epochal.engines.StepResult;
import dev.epochal.incident.log.Log;
import dev.epochal.incident.log.RecordedStep;
import dev.epochal.support.NoVerdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Range;

/** The steps of all nodes in one order, preceded by a {@link Prehistory} if the logs need one. */
public final class Timeline implements Log {
  /**
   * How many guesses at a lost line are tried. Each costs a replay, so a long history gets fewer.
   */
  private static final Range<Integer> GUESSES = Range.of(4, 40);

  private static final int STEPS_FOR_GUESSES = 200_000;

  private final List<List<Event>> logged;
  private final Duration skew;
  private final Optional<Prehistory> before;
  private final Interleaving merged;

  /**
   * Merges the nodes' steps.
   *
   * @param logged the steps of each node, including those that were begun and never completed
   */
  Timeline(List<List<Event>> logged, Duration skew) {
    this.logged = logged;
    this.skew = skew;
    List<List<Event>> nodes = new ArrayList<>();
    logged.forEach(node -> nodes.add(node.stream().filter(event -> event.happened).toList()));
    before = Prehistory.of(nodes);
    before.ifPresent(past -> nodes.add(past.events()));
    merged = new Interleaving(nodes, skew);
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<RecordedStep> reader) {
    // The tables of each node's last checkpoint, and of the newest one.
    Map<String, Set<String>> last = new HashMap<>();
    Set<String> newest = Set.of();
    for (int i = 0; i < merged.order.size(); i++) {
      Event event = merged.order.get(i);
      if (event.writesCheckpoint()) {
        newest = event.stored(last.getOrDefault(event.node, Set.of()));
      }
      if (event.writesCheckpoint() || event.readsCheckpoint()) {
        last.put(event.node, newest);
      } else if (event.is(Op.OPEN_FOLLOWER) || event.is(Op.CLOSE)) {
        last.remove(event.node);
      }
      if (event.replayable && !reader.test(event.asRecorded(i, newest))) {
        return 0;
      }
    }
    if (merged.stop != null) {
      throw new NoVerdict(merged.stop);
    }
    return 0;
  }

  @Override
  public void requireWhole(RecordedStep step, StepResult result) {
    if (result.breaches().contains("follow-the-log") && step.move().call().op() != Op.PUBLISH) {
      String cause = "no leader's log shows this operation before it is replayed: " + step.call();
      throw step.line().outsideModel(cause + ". " + Interleaving.LEADER_MISSING);
    }
  }

  /** Returns the refusals and panics whose calls the log does not show. Their calls are dummies. */
  public List<RecordedStep> unreplayedFailures() {
    return IntStream.range(0, merged.order.size())
        .filter(i -> !merged.order.get(i).replayable)
        .mapToObj(i -> merged.order.get(i).asRecorded(i, Set.of()))
        .toList();
  }

  /**
   * Looks near a step for one missing line that would make the history pass the test, and returns a
   * sentence about that line for the verdict.
   */
  public Optional<String> lostLineThatWould(Predicate<Timeline> pass, int step) {
    long micros = merged.order.get(Math.min(step, merged.order.size() - 1)).micros;
    return LostLine.candidates(logged).stream()
        .sorted(
            Comparator.comparing((LostLine lost) -> lost.after().micros > micros)
                .thenComparingLong(lost -> Math.abs(micros - lost.after().micros)))
        .limit(GUESSES.fit(STEPS_FOR_GUESSES / merged.order.size()))
        .filter(
            lost -> pass.test(new Timeline(logged.stream().map(lost::restoredIn).toList(), skew)))
        .findFirst()
        .map(LostLine::sentence);
  }

  public boolean startsInLegacyMode() {
    return before.filter(Prehistory::isLegacy).isPresent();
  }

  public Duration skew() {
    return skew;
  }

  /** Adds each thing that the merge had to assume, with what would let it be checked. */
  void addUnchecked(BiConsumer<String, String> unchecked) {
    if (before.isPresent()) {
      unchecked.accept(
          "All before the checkpoint that " + before.get().base().place + " adopts",
          "the logs of the leaders until then");
    }
    if (merged.skewedLead != null) {
      unchecked.accept(
          "That the old leader had stopped by "
              + merged.skewedLead
              + ", where only the clocks overlap",
          "clocks that agree, and --clock-skew 0");
    }
  }

  boolean isWorthChecking() {
    Predicate<Event> isLogged = event -> event.isOperation() && !event.node.equals(Prehistory.NODE);
    Predicate<Event> fails = event -> !event.decision.guard().isEmpty();
    return merged.stop != null || merged.order.stream().anyMatch(isLogged.or(fails));
  }

  long firstWorkMicros() {
    return merged.order.stream()
        .filter(event -> event.isOperation() || event.writesCheckpoint())
        .mapToLong(event -> event.micros)
        .min()
        .orElse(Long.MAX_VALUE);
  }
}

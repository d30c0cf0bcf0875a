package dev.epochal.incident.verbose;

import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.VerboseLog.Unchecked;
import dev.epochal.support.NoVerdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Range;

/** The steps of all nodes in one order, preceded by a {@link Prehistory} if the logs need one. */
public final class Timeline {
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

  /** Gives each step to the reader, until the reader returns false. */
  public void read(Predicate<LoggedStep> reader) {
    Map<String, Set<String>> last = new HashMap<>();
    Set<String> newest = Set.of();
    for (int i = 0; i < merged.order.size(); i++) {
      Event event = merged.order.get(i);
      if (event.writesCheckpoint()) {
        newest = LoggedStep.stored(last.getOrDefault(event.node, Set.of()), event);
      }
      if (event.writesCheckpoint() || event.readsCheckpoint()) {
        last.put(event.node, newest);
      } else if (event.is(Op.OPEN_FOLLOWER) || event.is(Op.CLOSE)) {
        last.remove(event.node);
      }
      if (event.replayable && !reader.test(LoggedStep.of(i, event, newest))) {
        return;
      }
    }
    if (merged.stop != null) {
      throw new NoVerdict(merged.stop);
    }
  }

  /**
   * Returns the refusals and panics whose calls the log does not show. Only the node of their moves
   * is meaningful.
   */
  public List<LoggedStep> unreplayedFailures() {
    return IntStream.range(0, merged.order.size())
        .filter(i -> !merged.order.get(i).replayable)
        .mapToObj(i -> LoggedStep.of(i, merged.order.get(i), Set.of()))
        .toList();
  }

  /**
   * Looks near a step for one missing line that would make the history pass the test, and describes
   * that line.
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
        .map(LostLine::toString);
  }

  public boolean startsInLegacyMode() {
    return before.filter(Prehistory::isLegacy).isPresent();
  }

  public Duration skew() {
    return skew;
  }

  List<Unchecked> unchecked() {
    List<Unchecked> unchecked = new ArrayList<>();
    before.ifPresent(
        past ->
            unchecked.add(
                new Unchecked(
                    "All before the checkpoint that " + past.base().place + " adopts",
                    "the logs of the leaders until then")));
    if (merged.skewedLead != null) {
      unchecked.add(
          new Unchecked(
              "That the old leader had stopped by "
                  + merged.skewedLead
                  + ", where only the clocks overlap",
              "clocks that agree, and --clock-skew 0"));
    }
    return unchecked;
  }

  boolean isWorthChecking() {
    return merged.stop != null
        || merged.order.stream()
            .anyMatch(
                event ->
                    (event.isOperation() && !event.node.equals(Prehistory.NODE))
                        || !event.decision.guard().isEmpty());
  }

  long firstWorkMicros() {
    return merged.order.stream()
        .filter(event -> event.isOperation() || event.writesCheckpoint())
        .mapToLong(event -> event.micros)
        .min()
        .orElse(Long.MAX_VALUE);
  }
}

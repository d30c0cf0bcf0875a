package dev.epochal.incident.verbose;

import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.VerboseLog.Blind;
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

/** The steps of all nodes in one order, after a stand-in for what came before the logs. */
public final class Timeline {
  /** Each guess at a lost line costs a replay, so a long history gets fewer. */
  private static final Range<Integer> GUESSES = Range.of(4, 40);

  private static final int STEPS_FOR_GUESSES = 200_000;

  private final List<List<Event>> logged;
  private final Duration skew;
  private final Optional<Prehistory> before;
  private final Interleaving merged;

  /**
   * @param logged each node's steps, with those that no line completes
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

  /** Hands over each step, for as long as the reader wants more. */
  public void read(Predicate<Shown> reader) {
    Map<String, Set<String>> last = new HashMap<>();
    Set<String> newest = Set.of();
    for (int i = 0; i < merged.order.size(); i++) {
      Event event = merged.order.get(i);
      if (event.writesCheckpoint()) {
        newest = Shown.stored(last.getOrDefault(event.node, Set.of()), event);
      }
      if (event.writesCheckpoint() || event.readsCheckpoint()) {
        last.put(event.node, newest);
      } else if (event.is(Op.OPEN_FOLLOWER) || event.is(Op.CLOSE)) {
        last.remove(event.node);
      }
      if (event.replayable && !reader.test(Shown.of(i, event, newest))) {
        return;
      }
    }
    if (merged.stop != null) {
      throw new NoVerdict(merged.stop);
    }
  }

  /** The refusals and panics whose calls are not known. Their moves mean nothing but the node. */
  public List<Shown> unreplayedFailures() {
    return IntStream.range(0, merged.order.size())
        .filter(i -> !merged.order.get(i).replayable)
        .mapToObj(i -> Shown.of(i, merged.order.get(i), Set.of()))
        .toList();
  }

  /** A line, lost shortly before a step, with which the history would pass the test. */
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

  List<Blind> blind() {
    List<Blind> blind = new ArrayList<>();
    before.ifPresent(
        past ->
            blind.add(
                new Blind(
                    "All before the checkpoint that " + past.base().place + " adopts",
                    "the logs of the leaders until then")));
    if (merged.skewedLead != null) {
      blind.add(
          new Blind(
              "That the old leader had stopped by "
                  + merged.skewedLead
                  + ", where only the clocks overlap",
              "clocks that agree, and --clock-skew 0"));
    }
    return blind;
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

package dev.epochal.history;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A history, with the result and the flaws that the spec gave for each call.
 *
 * @param loopStart for a liveness failure, the index of the first step that repeats for ever; the
 *     number of steps if nothing more happens at all
 */
public record Trace(List<Event> events, Mode mode, OptionalInt loopStart) {
  /**
   * One call, with its result, the obligations that it broke and the flaws that it caused.
   *
   * @param id the id that the call could give to a new stable part
   * @param changes null if {@code observed} includes the state. A run that keeps no states
   *     describes here what the call changed, in sentences for a report
   */
  public record Event(
      Move move,
      long id,
      Observation observed,
      List<String> breaches,
      List<Flaw> flaws,
      @Nullable List<String> changes) {
    public Event(
        Move move, long id, Observation observed, List<String> breaches, List<Flaw> flaws) {
      this(move, id, observed, breaches, flaws, null);
    }
  }

  public History history() {
    return new History(events.stream().map(Event::move).toList(), mode);
  }

  public Stream<Flaw> flaws() {
    return events.stream().flatMap(event -> event.flaws().stream());
  }

  /** The obligations that are broken, in order. */
  public List<String> breaches() {
    return events.stream().flatMap(event -> event.breaches().stream()).distinct().toList();
  }

  /** How many steps come before the first that breaks an obligation. */
  public int carefulSteps() {
    return (int) events.stream().takeWhile(event -> event.breaches().isEmpty()).count();
  }

  /** The index of the first step whose result differs between two traces of the same calls. */
  public OptionalInt partsFrom(Trace other) {
    return IntStream.range(0, Math.min(events.size(), other.events.size()))
        .filter(i -> !events.get(i).observed().agreesWith(other.events.get(i).observed()))
        .findFirst();
  }

  /** This trace without breaches and flaws, which mean nothing for a client that keeps no log. */
  public Trace unjudged() {
    return new Trace(
        events.stream()
            .map(e -> new Event(e.move(), e.id(), e.observed(), List.of(), List.of(), e.changes()))
            .toList(),
        mode,
        loopStart);
  }
}

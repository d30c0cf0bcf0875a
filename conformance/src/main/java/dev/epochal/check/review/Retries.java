package dev.epochal.check.review;

import dev.epochal.engine.Outcome;
import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Schema;
import dev.epochal.history.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A client makes a blocked call again, where a written history goes on without it. So a harm that
 * follows such a call may be one that the other rules come to as well, only a little later.
 */
final class Retries {
  private Retries() {}

  /**
   * A trace's history, with each call that only the other rules block put off until its node's
   * half-done call has gone on. Nothing if there is no such call.
   */
  static Optional<History> under(Judge other, Trace own) {
    List<Trace.Event> order = new ArrayList<>(own.events());
    Function<List<Trace.Event>, History> history =
        events -> new History(events.stream().map(Trace.Event::move).toList(), own.mode());
    List<Trace.Event> there = other.trace(own.history()).events();
    int i = 0;
    for (int retries = 0; i < there.size() && retries < order.size(); ) {
      OptionalInt next =
          isBlocked(there.get(i)) && !isBlocked(order.get(i))
              ? continuation(order, i)
              : OptionalInt.empty();
      if (next.isEmpty()) {
        i++;
      } else {
        order.add(next.getAsInt(), order.remove(i));
        there = other.trace(history.apply(order)).events();
        retries++;
      }
    }
    return order.equals(own.events()) ? Optional.empty() : Optional.of(history.apply(order));
  }

  /** A trace's history without its blocked calls. Nothing if it has none. */
  static Optional<History> neverMade(Trace own) {
    List<Move> made =
        own.events().stream().filter(event -> !isBlocked(event)).map(Trace.Event::move).toList();
    return made.size() == own.events().size()
        ? Optional.empty()
        : Optional.of(new History(made, own.mode()));
  }

  private static OptionalInt continuation(List<Trace.Event> events, int after) {
    String node = events.get(after).move().node();
    return IntStream.range(after + 1, events.size())
        .filter(
            i ->
                events.get(i).move().node().equals(node)
                    && Schema.of(events.get(i).move()).goesOn())
        .findFirst();
  }

  private static boolean isBlocked(Trace.Event event) {
    return event.observed().outcome() == Outcome.Kind.BLOCKED;
  }
}

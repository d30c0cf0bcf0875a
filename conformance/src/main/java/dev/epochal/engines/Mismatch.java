package dev.epochal.engines;

import dev.epochal.history.Fields;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.scenario.CallSyntax;
import dev.epochal.support.NoVerdict;
import java.util.List;

/**
 * A call on which an engine and the spec part.
 *
 * @param calls a shortest history that ends in it, as scenario lines
 * @param differences the spec's value on the left, the engine's on the right
 */
public record Mismatch(List<String> calls, List<Fields.Difference> differences) {
  public static Mismatch of(List<Move> moves, Observation spec, Observation engine) {
    return new Mismatch(
        moves.stream().map(CallSyntax::print).toList(), Fields.differences(spec, engine));
  }

  /**
   * The first mismatch in a history that is known to have one, for an engine in its initial state.
   */
  public static Mismatch along(List<Move> moves, Judge judge, Engine engine) {
    List<Trace.Event> events = judge.trace(new History(moves, false)).events();
    for (int i = 0; i < events.size(); i++) {
      Observation actual = engine.apply(moves.get(i), events.get(i).id());
      if (!events.get(i).observed().agreesWith(actual)) {
        return of(moves.subList(0, i + 1), events.get(i).observed(), actual);
      }
    }
    throw new NoVerdict(
        "the engine disagreed with the spec, but not when the history was run again");
  }

  public static List<String> describe(List<Fields.Difference> differences) {
    return differences.stream()
        .map(
            d -> "%s: the spec has %s, the engine has %s".formatted(d.field(), d.left(), d.right()))
        .toList();
  }
}

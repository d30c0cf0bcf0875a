package dev.epochal.engines;

import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import java.util.List;

/**
 * A call on which an engine differs from the spec.
 *
 * @param calls a shortest history that ends in it, as scenario lines
 * @param differences the spec's value on the left, the engine's on the right
 */
public record Mismatch(List<String> calls, List<Fields.Difference> differences) {
  public static Mismatch of(List<Move> moves, List<Fields.Difference> differences) {
    return new Mismatch(moves.stream().map(CallSyntax::print).toList(), differences);
  }

  public static List<String> describe(List<Fields.Difference> differences) {
    return differences.stream()
        .map(
            d -> "%s: the spec has %s, the engine has %s".formatted(d.field(), d.left(), d.right()))
        .toList();
  }
}

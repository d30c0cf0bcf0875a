package dev.epochal.engines;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Decision;
import dev.epochal.tla.TlaValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/**
 * What the spec says of one call, without the state that the call leaves.
 *
 * @param id the id that the call gives to any stable part that it builds
 * @param breaches the obligations that the call breaks, in alphabetical order
 * @param sharedEpoch the epoch of the newest checkpoint after the call
 */
public record StepResult(
    long id, Decision decision, List<String> breaches, Set<RawFlaw> flaws, long sharedEpoch) {
  /**
   * A flaw before {@link Judge#describe} has put it into words.
   *
   * @param table the table that it concerns, or empty
   * @param epoch the epoch of the operation that it concerns, or none
   */
  public record RawFlaw(String promise, String kind, String table, long epoch) {}

  /** Reads the spec's record of a step. The functions translate its tables and its epochs. */
  public static StepResult of(TlaValue step, IntFunction<String> tables, IntToLongFunction epochs) {
    Set<RawFlaw> flaws = new HashSet<>();
    for (TlaValue flaw : step.field("flaws").elements()) {
      int table = flaw.field("table").asInt();
      flaws.add(
          new RawFlaw(
              flaw.field("promise").asString(),
              flaw.field("kind").asString(),
              table == 0 ? "" : tables.apply(table),
              epochs.applyAsLong(flaw.field("epoch").asInt())));
    }
    TlaValue result = step.field("result");
    return new StepResult(
        step.field("call").field("id").asInt(),
        new Decision(Decoder.outcome(result), result.field("guard").asString()),
        step.field("breaches").elements().stream().map(TlaValue::asString).sorted().toList(),
        flaws,
        epochs.applyAsLong(step.field("shared").field("epoch").asInt()));
  }

  public Outcome.Kind outcome() {
    return decision.outcome();
  }
}

package dev.epochal.incident.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.StepResult;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.Words;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call, and what a log shows of it.
 *
 * @param order the step's position in the whole run, which may span several files
 * @param outcomes the outcomes that the line allows. There are several if it says only "error"
 * @param guard the guard that decided the call, or empty if the log does not say
 */
public record RecordedStep(
    Line line,
    int order,
    Move move,
    Set<Outcome.Kind> outcomes,
    String guard,
    @Nullable JsonNode state,
    @Nullable JsonNode shared) {
  public boolean accepts(StepResult result) {
    return outcomes.contains(result.outcome())
        && (guard.isEmpty() || Line.plain(guard).equals(Line.plain(result.decision().guard())));
  }

  public String call() {
    return Words.printable(CallSyntax.print(move), 200);
  }

  public String result() {
    String outcome = outcomes.size() > 1 ? "error" : Observation.spell(outcomes.iterator().next());
    return (outcome + " " + Words.printable(guard, 80)).strip();
  }
}

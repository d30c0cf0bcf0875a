package dev.epochal.scenario;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import java.util.ArrayList;
import java.util.List;

/** Writes a trace as a scenario that expects what the trace saw. */
public final class ScenarioWriter {
  private ScenarioWriter() {}

  public static String write(List<String> comments, Trace trace) {
    List<String> lines = new ArrayList<>();
    comments.stream().flatMap(String::lines).forEach(comment -> lines.add("# " + comment));
    if (trace.epochsOnly() != History.setsAnEpoch(trace.history().moves())) {
      lines.add("shared mode=" + (trace.epochsOnly() ? "epoch" : "mixed"));
    }
    for (Trace.Event event : trace.events()) {
      lines.add(
          line(event)
              + (event.breaches().isEmpty()
                  ? ""
                  : "   # lapse: " + String.join(", ", event.breaches())));
      event.flaws().stream()
          .map(Flaw::promise)
          .distinct()
          .forEach(promise -> lines.add("expect shared breaks " + promise));
    }
    return String.join("\n", lines) + "\n";
  }

  /** The call, with its outcome unless that is ok. */
  public static String line(Trace.Event event) {
    return CallSyntax.print(event.move())
        + (event.observed().outcome() == Outcome.Kind.OK ? "" : " -> " + event.observed().result());
  }
}

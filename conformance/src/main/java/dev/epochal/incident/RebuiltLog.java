package dev.epochal.incident;

import dev.epochal.engine.Op;
import dev.epochal.engines.StepResult;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.incident.verbose.LoggedStep;
import dev.epochal.incident.verbose.Timeline;
import dev.epochal.support.Words;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The run that was rebuilt from WiredTiger's own logs. */
record RebuiltLog(String name, Timeline timeline) implements Log {
  @Override
  public int read(Consumer<String> ignored, Predicate<RecordedStep> reader) {
    timeline.read(
        step ->
            reader.test(
                new RecordedStep(
                    line(step),
                    step.move(),
                    Set.of(step.decision().outcome()),
                    step.decision().guard(),
                    step.state(),
                    step.shared())));
    return 0;
  }

  @Override
  public void requireWhole(RecordedStep step, StepResult result) {
    if (result.breaches().contains("follow-the-log") && step.move().call().op() != Op.PUBLISH) {
      throw step.line()
          .outsideModel(
              "no leader's log shows this operation before it is replayed: "
                  + call(step)
                  + ". That leader's log is missing or ends early, or a line is lost.");
    }
  }

  @Override
  public Object cite(Line line) {
    return line.place();
  }

  static String call(RecordedStep step) {
    return Words.printable(CallSyntax.print(step.move()), 200);
  }

  static Line line(LoggedStep step) {
    return new Line(step.place().file(), step.place().line(), step.index());
  }
}

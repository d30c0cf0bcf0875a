package dev.epochal.incident;

import dev.epochal.engines.StepResult;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The steps of a run. They are not kept in memory, but can be read any number of times. */
interface Log {
  String name();

  /**
   * Gives each step to the reader until it returns false, and each unknown field to {@code
   * ignored}.
   *
   * @return the number of a last line that was cut off, or 0
   */
  int read(Consumer<String> ignored, Predicate<RecordedStep> reader);

  /** Reads the steps up to any bad line. The replay reports that line, if it gets so far. */
  default void skim(Predicate<RecordedStep> reader) {
    try {
      read(field -> {}, reader);
    } catch (BadInput | NoVerdict e) {
      return;
    }
  }

  /** Throws {@link NoVerdict} if missing lines are the likeliest cause of what the spec says. */
  default void requireWhole(RecordedStep step, StepResult result) {}

  /** How a report's table refers to a line: by its number, or by its file and number. */
  Object cite(Line line);
}

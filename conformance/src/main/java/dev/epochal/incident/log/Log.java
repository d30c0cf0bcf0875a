package dev.epochal.incident.log;

import dev.epochal.engines.StepResult;
import dev.epochal.history.Move;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The steps of a run. They are not kept in memory, but can be read any number of times. */
public interface Log {
  /** What a report says of a last line that has no line ending and may lack its end. */
  String CUT_OFF =
      "the last line may be cut off, and what it held could not be checked. If it is whole, end it"
          + " with a newline. To check the rest, take it out.";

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

  /** The calls from the start up to and including the step of this order. */
  default List<Move> movesUpTo(int order) {
    List<Move> moves = new ArrayList<>();
    skim(step -> moves.add(step.move()) && step.order() < order);
    return moves;
  }

  /** Throws {@link NoVerdict} if missing lines are the likeliest cause of what the spec says. */
  default void requireWhole(RecordedStep step, StepResult result) {}
}

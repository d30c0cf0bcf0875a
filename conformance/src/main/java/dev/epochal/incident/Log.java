package dev.epochal.incident;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** The steps of a run, which can be read again. */
interface Log {
  String name();

  /**
   * Hands over each step for as long as the reader wants more, and tells of each unused field.
   *
   * @return the number of a last line that was cut off, or 0
   */
  int read(Consumer<String> ignored, Predicate<Recorded> reader);

  /** Gives no verdict if missing lines are the likelier reason for what the spec says. */
  default void requireWhole(Recorded step, World.Ruling ruling) {}

  /** A line, as a cell of a table. */
  Object cite(Line line);
}

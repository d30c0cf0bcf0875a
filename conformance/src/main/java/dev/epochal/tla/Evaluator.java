package dev.epochal.tla;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Calls the operators of one loaded module. It is for one thread at a time. */
public interface Evaluator {
  /**
   * Applies an operator. An argument is an Integer, Boolean, String or {@link TlaValue}, or a List
   * (sequence), Set or Map (record) of those.
   */
  TlaValue call(String operator, Object... arguments);

  /** Does some work, in which TLC's interpreter confirms each call. That is many times slower. */
  <T> T confirming(Supplier<T> work);

  /** Every {@link Branch} of the modules that substitutes come from. */
  Set<String> branches();

  /** The substituted operators that have been evaluated, and the branches that were taken. */
  Set<String> substitutesUsed();

  /**
   * The innermost substituted operator that is being evaluated, or that was when an evaluation
   * failed. Any thread may ask.
   */
  Optional<String> substituteInProgress();
}

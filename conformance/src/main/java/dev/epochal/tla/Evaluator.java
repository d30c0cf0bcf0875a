package dev.epochal.tla;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Calls the operators of one loaded module. Only one thread may use it at a time.
 *
 * <p>A substitute is an operator that the configuration puts in another's place, as it does for
 * each rule that a proposal redefines.
 */
public interface Evaluator {
  /**
   * Applies an operator. An argument is an Integer, Boolean, String or {@link TlaValue}, or a List
   * (sequence), Set or Map (record) of those.
   */
  TlaValue call(String operator, Object... arguments);

  /** Runs some work while TLC's interpreter checks each call, which is many times slower. */
  <T> T confirming(Supplier<T> work);

  /** Returns every {@link Branch} in the modules that define substitutes. */
  Set<String> branches();

  /** Returns the substitutes that have been evaluated, and the branches that were taken. */
  Set<String> substitutesUsed();

  /**
   * Returns the innermost substitute that is being evaluated, or that was when an evaluation
   * failed. Any thread may call this.
   */
  Optional<String> substituteInProgress();
}

package dev.epochal.model;

import dev.epochal.support.Watchdog;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import dev.epochal.tla.TlcFailure;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Wraps an evaluator so that a rule which never returns is stopped, and a rule which fails is
 * reported with its place in the user's file.
 */
record GuardedEvaluator(RuleSet rules, Evaluator evaluator) implements Evaluator {
  @Override
  public TlaValue call(String operator, Object... arguments) {
    try {
      return Watchdog.guard(
          () -> rules.evaluating(substituteInProgress()),
          () -> evaluator.call(operator, arguments));
    } catch (TlcFailure failure) {
      throw rules.blame(failure);
    }
  }

  @Override
  public <T> T confirming(Supplier<T> work) {
    return evaluator.confirming(work);
  }

  @Override
  public Set<String> branches() {
    return evaluator.branches();
  }

  @Override
  public Set<String> substitutesUsed() {
    return evaluator.substitutesUsed();
  }

  @Override
  public Optional<String> substituteInProgress() {
    return evaluator.substituteInProgress();
  }
}

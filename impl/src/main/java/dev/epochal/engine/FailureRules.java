package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.PANIC;

/** The rules for a create, drop, pickup or checkpoint that fails after part of its work. */
public interface FailureRules {
  /**
   * The outcome of a call that fails midway. A checkpoint panics, because it cannot put back the
   * entries that it has taken off the queue.
   */
  default Guards failureGuards(State state, Call call) {
    return Guards.of(
        Guard.when("checkpoint-failed", PANIC, call.op() == Op.CHECKPOINT),
        Guard.when("failed-midway", EBUSY, true));
  }

  /**
   * What a call that fails midway changes, which today is nothing. For a checkpoint, the state is
   * that after Begin.
   */
  default void failureEffect(State state, Checkpoint newest, Call call) {}
}

package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.PANIC;

/** A create, drop, pickup or checkpoint that fails after part of its work. */
public interface FailureRules {
  /** How such a call ends. Nothing can put a checkpoint's drained entries back. */
  default Guards failureGuards(State state, Call call) {
    return Guards.of(
        Guard.when("checkpoint-failed", PANIC, call.op() == Op.CHECKPOINT),
        Guard.when("failed-midway", EBUSY, true));
  }

  /** What it leaves behind: nothing. For a checkpoint, the state is that after Begin. */
  default void failureEffect(State state, Checkpoint newest, Call call) {}
}

package dev.epochal.history;

import dev.epochal.engine.Outcome;

/**
 * How a call ended.
 *
 * @param guard the guard or lock that stopped the call; empty if none did
 */
public record Decision(Outcome.Kind outcome, String guard) {
  public static final Decision OK = new Decision(Outcome.Kind.OK, "");

  public static Decision of(Observation observed) {
    return new Decision(observed.outcome(), observed.guard());
  }

  public boolean isOk() {
    return outcome == Outcome.Kind.OK;
  }

  public boolean isRefusal() {
    return outcome == Outcome.Kind.EINVAL
        || outcome == Outcome.Kind.ENOENT
        || outcome == Outcome.Kind.EBUSY;
  }

  /** Whether the client is to make the call again later. */
  public boolean isAWait() {
    return outcome == Outcome.Kind.EBUSY || outcome == Outcome.Kind.BLOCKED;
  }

  @Override
  public String toString() {
    return (Observation.spell(outcome) + " " + guard).strip();
  }
}

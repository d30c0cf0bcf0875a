package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Epochs.below;
import static dev.epochal.engine.Outcome.Kind.EINVAL;

import java.util.OptionalLong;

/** Setting the stable values and the boundary. */
public interface SetRules {
  /** The guards of a set. Each compares with the state before the call. */
  default Guards setGuards(State state, Marks marks) {
    OptionalLong stableEpoch = marks.stableEpoch();
    OptionalLong stableTs = marks.stableTs();
    OptionalLong stepDownTs = marks.stepDownTs();
    OptionalLong stepDownEpoch = marks.stepDownEpoch();
    long newStableEpoch = stableEpoch.orElse(state.stableEpoch());
    return Guards.of(
        Guard.when(
            "reserved-value",
            EINVAL,
            isReserved(stableEpoch)
                || isReserved(stableTs)
                || isReserved(stepDownTs)
                || isReserved(stepDownEpoch),
            "stable_epoch",
            stableEpoch,
            "stable_ts",
            stableTs,
            "step_down_ts",
            stepDownTs,
            "step_down_epoch",
            stepDownEpoch),
        Guard.when(
            "boundary-on-follower",
            EINVAL,
            stepDownTs.isPresent() && !state.isLeader(),
            "step_down_ts",
            stepDownTs),
        Guard.when(
            "boundary-already-set",
            EINVAL,
            stepDownTs.isPresent() && state.inWindow(),
            "step_down_ts",
            stepDownTs,
            "stepDownTs",
            state.stepDownTs()),
        Guard.when(
            "boundary-epoch-alone",
            EINVAL,
            stepDownEpoch.isPresent() && stepDownTs.isEmpty(),
            "step_down_epoch",
            stepDownEpoch),
        Guard.when(
            "boundary-epoch-in-legacy-mode",
            EINVAL,
            stepDownEpoch.isPresent() && state.isLegacy(),
            "step_down_epoch",
            stepDownEpoch),
        Guard.when(
            "stable-moves-back",
            EINVAL,
            isBelow(stableTs, state.stableTs()) || isBelow(stableEpoch, state.stableEpoch()),
            "stable_ts",
            stableTs,
            "stableTs",
            state.stableTs(),
            "stable_epoch",
            stableEpoch,
            "stableEpoch",
            state.stableEpoch()),
        Guard.when(
            "stable-below-checkpoint",
            EINVAL,
            state.isLeader() && isBelow(stableEpoch, state.last().epoch()),
            "stable_epoch",
            stableEpoch,
            "last.epoch",
            state.last().epoch()),
        Guard.when(
            "boundary-in-the-past",
            EINVAL,
            isBelow(stepDownTs, Epochs.max(state.stableTs(), state.durableTs())),
            "step_down_ts",
            stepDownTs,
            "stableTs",
            state.stableTs(),
            "durableTs",
            state.durableTs()),
        Guard.when(
            "stable-past-boundary",
            EINVAL,
            isPast(stableTs, state.stepDownTs()),
            "stable_ts",
            stableTs,
            "stepDownTs",
            state.stepDownTs()),
        Guard.when(
            "boundary-below-stable-epoch",
            EINVAL,
            isBelow(stepDownEpoch, newStableEpoch),
            "step_down_epoch",
            stepDownEpoch,
            "stableEpoch",
            newStableEpoch),
        Guard.when(
            "stable-epoch-past-boundary",
            EINVAL,
            isPast(stableEpoch, state.stepDownEpoch()),
            "stable_epoch",
            stableEpoch,
            "stepDownEpoch",
            state.stepDownEpoch()));
  }

  /** Stores each value that is given. */
  default void setEffect(State state, Marks marks) {
    marks.stableEpoch().ifPresent(state::setStableEpoch);
    marks.stableTs().ifPresent(state::setStableTs);
    marks.stepDownTs().ifPresent(state::setStepDownTs);
    marks.stepDownEpoch().ifPresent(state::setStepDownEpoch);
  }

  private static boolean isReserved(OptionalLong given) {
    return given.isPresent() && Epochs.isReserved(given.getAsLong());
  }

  private static boolean isBelow(OptionalLong given, long floor) {
    return given.isPresent() && below(given.getAsLong(), floor);
  }

  private static boolean isPast(OptionalLong given, long boundary) {
    return given.isPresent() && boundary != NONE && above(given.getAsLong(), boundary);
  }
}

package dev.epochal.engine.twins;

import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import dev.epochal.engine.Entry;
import dev.epochal.engine.Guard;
import dev.epochal.engine.Guards;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;

/** The boundary always has an epoch in epoch mode, and the checks around it go by that epoch. */
class FullEpochBoundary implements Rules {
  @Override
  public Guards setGuards(State state, Marks marks) {
    boolean lacksEpoch =
        marks.stepDownTs().isPresent() && !state.isLegacy() && marks.stepDownEpoch().isEmpty();
    return Rules.super
        .setGuards(state, marks)
        .after(
            "boundary-epoch-in-legacy-mode",
            Guard.when(
                "boundary-without-epoch", EINVAL, lacksEpoch, "step_down_ts", marks.stepDownTs()));
  }

  @Override
  public boolean mayStayParked(State state, Entry parked) {
    return isWindowCreate(state, parked);
  }

  @Override
  public Guards stepDownGuards(State state) {
    Guard built =
        Guard.whenAny(
            "built-create-left-behind",
            PANIC,
            state.queue(),
            (table, entries) ->
                entries.stream()
                    .anyMatch(
                        entry ->
                            isWindowCreate(state, entry)
                                && !entry.isUnbuiltCreate()
                                && (state.isLegacy() || entry.isPublished())));
    Guard within =
        Guard.whenAny(
            "entry-within-boundary",
            PANIC,
            state.queue(),
            (table, entries) ->
                entries.stream().anyMatch(entry -> atOrBelow(entry.epoch(), state.stepDownEpoch())),
            "stepDownEpoch",
            state.stepDownEpoch());
    return Rules.super
        .stepDownGuards(state)
        .without("built-create-left-behind")
        .without("window-create-claimed")
        .without("window-create-was-built")
        .before("no-final-checkpoint", built)
        .before("no-final-checkpoint", within);
  }

  private static boolean isWindowCreate(State state, Entry entry) {
    return state.inWindow() && entry.isCreate() && above(entry.epoch(), state.stepDownEpoch());
  }
}

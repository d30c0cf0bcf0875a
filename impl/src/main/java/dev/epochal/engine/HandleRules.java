package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.ENOENT;

import java.util.Set;

/** Sweep, verify and eviction. A part's hold, create epoch and unsaved rows live in its handle. */
public interface HandleRules {
  /** A part whose handle was closed and opened again. Only a create sets the hold. */
  default Part reopenedPart(State state, Part part) {
    return new Part(part.id(), part.saved(), Set.of(), false, NONE);
  }

  /** Whether sweep closes an idle part. It leaves one that has anything to lose. */
  default boolean sweepClosesPart(State state, Part part) {
    return !part.held() && part.unsaved().isEmpty();
  }

  /** Closes the table's stable handle, if it is idle. */
  default void sweepEffect(State state, String table) {
    state.updateStablePart(
        table, part -> sweepClosesPart(state, part) ? reopenedPart(state, part) : part);
  }

  /** What stops a verify. */
  default Guards verifyGuards(State state, String table) {
    Part part = state.stablePart(table);
    return Guards.of(
        Guard.when("no-such-table", ENOENT, !state.tables().containsKey(table), "table", table),
        Guard.when(
            "verify-unsaved-rows",
            EBUSY,
            part != null && !part.held() && !part.unsaved().isEmpty(),
            "table",
            table));
  }

  /** Whether verify closes a part. A held one has nothing on disk to check. */
  default boolean verifyClosesPart(State state, Part part) {
    return !part.held();
  }

  /** Closes the table's stable handle, to check its file. */
  default void verifyEffect(State state, String table) {
    state.updateStablePart(
        table, part -> verifyClosesPart(state, part) ? reopenedPart(state, part) : part);
  }

  /** Whether eviction releases a held part ahead of the checkpoint that will. */
  default boolean evictionReleasesPart(State state, Part part) {
    return state.isLeader()
        && !state.inWindow()
        && part.createEpoch() != NONE
        && atOrBelow(part.createEpoch(), state.stableEpoch());
  }

  /** Eviction takes no page of a held part, and one that it does take can be read again. */
  default void evictEffect(State state, String table) {
    state.updateStablePart(
        table, part -> evictionReleasesPart(state, part) ? part.released() : part);
  }
}

package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.ENOENT;

import java.util.Set;

/**
 * The rules of sweep, verify and eviction. A part's held flag, its create epoch and its unsaved
 * rows exist only in its open handle, so closing the handle loses them.
 */
public interface HandleRules {
  /**
   * A part after its handle was closed and opened again. It is not held, because only a create sets
   * that flag.
   */
  default Part reopenedPart(State state, Part part) {
    return new Part(part.id(), part.saved(), Set.of(), false, NONE);
  }

  /** Whether a sweep closes an idle part's handle. It does not if that would lose anything. */
  default boolean sweepClosesPart(State state, Part part) {
    return !part.held() && part.unsaved().isEmpty();
  }

  /** Closes the table's stable handle, if it is idle. */
  default void sweepEffect(State state, String table) {
    state.updateStablePart(
        table, part -> sweepClosesPart(state, part) ? reopenedPart(state, part) : part);
  }

  /** The guards of a verify. */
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

  /**
   * Whether a verify closes a part's handle. It skips a held part, which has nothing on disk to
   * check.
   */
  default boolean verifyClosesPart(State state, Part part) {
    return !part.held();
  }

  /** Closes the table's stable handle, to check its file. */
  default void verifyEffect(State state, String table) {
    state.updateStablePart(
        table, part -> verifyClosesPart(state, part) ? reopenedPart(state, part) : part);
  }

  /** Whether eviction releases a held part early. It does if the next checkpoint would anyway. */
  default boolean evictionReleasesPart(State state, Part part) {
    return state.isLeader()
        && !state.inWindow()
        && part.createEpoch() != NONE
        && atOrBelow(part.createEpoch(), state.stableEpoch());
  }

  /**
   * Releases the part if eviction may. Nothing else changes, because eviction skips the pages of a
   * held part, and any page that it does evict can be read back.
   */
  default void evictEffect(State state, String table) {
    state.updateStablePart(
        table, part -> evictionReleasesPart(state, part) ? part.released() : part);
  }
}

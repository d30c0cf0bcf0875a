package dev.epochal.search;

import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.Observation;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Replays each of TLC's transitions on the Java engine, until the first mismatch. The engine's
 * state is kept beside each state that TLC has yet to explore, so a transition costs one call on a
 * copy of it.
 */
final class TransitionReplay {
  private final @Nullable Rules twin;
  private @Nullable Mismatch mismatch;
  private long replayed;

  /** With no twin, nothing is replayed. */
  TransitionReplay(@Nullable Rules twin) {
    this.twin = twin;
  }

  @Nullable Lockstep initialEngine() {
    return twin == null ? null : Lockstep.with(new JavaEngine(twin));
  }

  /**
   * Makes a step's call on a copy of the engine, and gives that copy.
   *
   * @param digest the hash of what the spec observed, which is all that is compared
   * @param expected the observation itself, which is decoded only to describe a mismatch
   */
  @Nullable Lockstep after(
      @Nullable Lockstep before, ReachedStep step, long digest, Supplier<Observation> expected) {
    if (before == null || mismatch != null) {
      return null;
    }
    Lockstep engine = before.copy();
    replayed++;
    if (!engine.agrees(step.move(), step.id(), OptionalLong.of(digest))) {
      mismatch =
          Mismatch.of(step.history(), before.copy().step(step.move(), step.id(), expected.get()));
    }
    return engine;
  }

  long count() {
    return replayed;
  }

  @Nullable Mismatch mismatch() {
    return mismatch;
  }
}

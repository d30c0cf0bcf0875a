package dev.epochal.engines;

import dev.epochal.engine.Op;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;

/** A cluster of nodes around shared storage, driven one call at a time from its initial state. */
public interface Engine {
  /**
   * Makes a call.
   *
   * @param id the id for any stable part that the call builds
   */
  Observation apply(Move move, long id);

  /** Makes a call, and gives just the digest of what it shows. */
  default long digestAfter(Move move, long id) {
    return apply(move, id).digest();
  }

  /** Whether it can make such calls. An engine that says nothing knows those up to step-down. */
  default boolean knows(Op op) {
    return op.compareTo(Op.STEP_DOWN) <= 0;
  }

  /** An engine that can branch, so that histories with a common start need run it only once. */
  interface Copyable extends Engine {
    Copyable copy();
  }
}

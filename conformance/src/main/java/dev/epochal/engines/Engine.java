package dev.epochal.engines;

import dev.epochal.engine.Op;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import java.util.Set;

/** A cluster of nodes around shared storage, driven one call at a time from its initial state. */
public interface Engine {
  /**
   * Makes a call.
   *
   * @param id the id for any stable part that the call builds
   */
  Observation apply(Move move, long id);

  /**
   * Makes a call, and returns only the digest of its observation. An engine may override this to be
   * faster.
   */
  default long digestAfter(Move move, long id) {
    return apply(move, id).digest();
  }

  /**
   * Whether the engine can make this kind of call. By default it makes none that has an option, and
   * no read, sweep, verify or eviction.
   */
  default boolean knows(Op op) {
    return op.option() == Op.Option.NONE
        && !Set.of(Op.READ, Op.SWEEP, Op.VERIFY, Op.EVICT).contains(op);
  }

  /**
   * An engine whose state can be copied, so that a prefix which several histories share is run only
   * once.
   */
  interface Copyable extends Engine {
    Copyable copy();
  }
}

package dev.epochal.engine;

/** The kinds of {@link Call}. A call that others can fall inside also comes in pieces. */
public enum Op {
  OPEN_FOLLOWER,
  OPEN_LEADER,
  CLOSE,
  CREATE,
  DROP,
  WRITE,
  PUBLISH,
  PUBLISH_BEGIN,
  PUBLISH_FINISH,
  SET,
  CHECKPOINT,
  CHECKPOINT_BEGIN,
  CHECKPOINT_FINISH,
  PICKUP,
  PICKUP_BEGIN,
  PICKUP_NEXT,
  STEP_UP,
  STEP_DOWN,
  DROP_NO_WAIT,
  SWEEP,
  VERIFY,
  EVICT,
  /** Keeps the newest checkpoint for a later {@link #PICKUP_NEXT}, or for a step-up. */
  PICKUP_DEFER,
  PICKUP_STRICT,
  CHECKPOINT_PRECISE,
  CHECKPOINT_BEGIN_PRECISE,
  /** A step-up inside which a drop falls. */
  STEP_UP_DROP,
  /** This and the rest fail midway, if they have work to do. */
  CREATE_FAIL,
  DROP_FAIL,
  PICKUP_FAIL,
  CHECKPOINT_FAIL
}

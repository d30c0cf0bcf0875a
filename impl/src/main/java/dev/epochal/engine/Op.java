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
  DROP_NO_WAIT
}

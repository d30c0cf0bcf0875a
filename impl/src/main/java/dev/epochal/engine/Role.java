package dev.epochal.engine;

/** What a node does with checkpoints. */
public enum Role {
  /** Writes checkpoints and builds stable parts. */
  LEADER,
  /** Picks checkpoints up. */
  FOLLOWER
}

package dev.epochal.tla.compiler;

import tla2sany.semantic.OpDefNode;

/**
 * A Java operator that has been inserted into TLC's tree. The interpreter calls it, but compiled
 * code has to reproduce its effect, so each kind says what that effect is.
 */
public interface Hook {
  /** A hook that returns the value of its one operand. */
  interface Identity extends Hook {}

  /** A hook that returns the value of a condition, and reports the branch to the environment. */
  interface Condition extends Hook {
    String branch(boolean outcome);
  }

  /** A hook that applies a substitute, and tells the environment when it is entered and left. */
  interface Substitute extends Hook {
    String name();

    OpDefNode definition();
  }
}

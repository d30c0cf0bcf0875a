package dev.epochal.tla.compiler;

import tla2sany.semantic.OpDefNode;

/** What has been put into TLC's tree in an operator's place, and that compiled code must honour. */
public interface Hook {
  /** It gives the value of its one operand. */
  interface Identity extends Hook {}

  /** It gives the value of a condition, and tells the environment which way that went. */
  interface Condition extends Hook {
    String branch(boolean outcome);
  }

  /** It applies a definition, and tells the environment while it does so. */
  interface Substitute extends Hook {
    String name();

    OpDefNode definition();
  }
}

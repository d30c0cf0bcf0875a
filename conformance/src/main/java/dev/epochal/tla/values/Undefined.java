package dev.epochal.tla.values;

/**
 * Thrown when compiled code cannot compute a value, either because the expression is an error or
 * because the compiler does not support it.
 */
public final class Undefined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** No stack trace is recorded, since it is the interpreter that reports where an error lies. */
  public Undefined(String what) {
    super(what, null, false, false);
  }
}

package dev.epochal.tla.values;

/** Compiled code has no value for an expression. It may be an error, or beyond the compiler. */
public final class Undefined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** It takes no stack trace, since it is the interpreter that reports where an error lies. */
  public Undefined(String what) {
    super(what, null, false, false);
  }
}

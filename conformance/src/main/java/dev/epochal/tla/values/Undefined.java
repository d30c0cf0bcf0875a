package dev.epochal.tla.values;

/** Thrown by compiled code for an expression that is an error, or that it does not support. */
public final class Undefined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** No stack trace is recorded, since it is the interpreter that reports where an error lies. */
  public Undefined(String what) {
    super(what, null, false, false);
  }
}

package dev.epochal.support;

/** A check did not finish, so its result is unknown. This must never be reported as a pass. */
public final class NoVerdict extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoVerdict(String message) {
    super(message);
  }

  public NoVerdict(String message, Throwable cause) {
    super(message, cause);
  }
}

package dev.epochal.engine;

/** A call panicked. The node is closed, and all that no checkpoint holds is lost. */
public final class PanicException extends GuardException {
  private static final long serialVersionUID = 1;

  PanicException(Outcome outcome) {
    super(outcome);
  }
}

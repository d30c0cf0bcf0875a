package dev.epochal.engine;

/** A call was refused with an errno. Nothing changed, and the node carries on. */
public final class RefusedException extends GuardException {
  private static final long serialVersionUID = 1;

  RefusedException(Outcome outcome) {
    super(outcome);
  }
}

package dev.epochal.incident.verbose;

/**
 * Thrown at the line from which a node's steps can no longer be rebuilt. {@link GapDiagnosis} adds
 * the likely cause.
 */
final class Gap extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The kind of line that the log lacks. */
  enum Missing {
    /** No line is missing, and the exception's message gives the whole cause. */
    NOTHING,
    LINES,
    /** Lines of the verbose category timestamp. */
    TIMESTAMPS,
    /** Lines of verbose level 2. */
    DETAIL
  }

  final Missing missing;

  private Gap(Place place, String what, Missing missing) {
    super(place + ": " + what + ".", null, false, false);
    this.missing = missing;
  }

  static Gap of(Place place, String cause) {
    return new Gap(place, cause, Missing.NOTHING);
  }

  /** Returns a gap for an action whose earlier steps are not in the log. */
  static Gap before(Message message, String action) {
    return before(message, action, Missing.LINES);
  }

  static Gap before(Message message, String action, Missing missing) {
    return new Gap(message.place(), "the node " + action, missing);
  }
}

package dev.epochal.incident.verbose;

/** A place at which a node's steps can no longer be followed. {@link Gaps} says why. */
final class Gap extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What would have to be there. */
  enum Missing {
    /** Nothing is: the text gives the whole cause. */
    NOTHING,
    LINES,
    /** Lines of the timestamp category. */
    TIMESTAMPS,
    /** Lines of level 2. */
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

  /** The node does something that its earlier lines do not lead up to. */
  static Gap before(Message message, String deed) {
    return before(message, deed, Missing.LINES);
  }

  static Gap before(Message message, String deed, Missing missing) {
    return new Gap(message.place(), "the node " + deed, missing);
  }
}

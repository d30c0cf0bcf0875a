package dev.epochal.driver;

/** A line that does not follow the protocol. The message says how. */
final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Malformed(String message) {
    super(message);
  }
}

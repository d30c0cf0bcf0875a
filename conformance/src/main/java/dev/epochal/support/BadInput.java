package dev.epochal.support;

/** An error in the user's file or command line. The message names the place and the cause. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInput(String message) {
    super(message);
  }

  public static BadInput at(Object file, int line, String cause) {
    return new BadInput(file + ":" + line + ": " + cause);
  }

  public static BadInput at(Object file, int line, int column, String cause) {
    return new BadInput(file + ":" + line + ":" + column + ": " + cause);
  }
}

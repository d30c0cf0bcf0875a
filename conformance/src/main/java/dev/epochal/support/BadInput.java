package dev.epochal.support;

/** The user's file or command line is at fault. The message names the place and the cause. */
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

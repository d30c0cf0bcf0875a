package dev.epochal.support;

/**
 * A line of input does not have the expected form. The message gives the cause, and the code that
 * catches this adds where the line came from.
 */
public final class MalformedLine extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int column;

  public MalformedLine(String message) {
    this(message, 0);
  }

  MalformedLine(String message, int column) {
    super(message);
    this.column = column;
  }

  /** Returns the error to show when the line came from a user's file. */
  public BadInput at(String file, int line) {
    String cause = String.valueOf(getMessage());
    return column > 0 ? BadInput.at(file, line, column, cause) : BadInput.at(file, line, cause);
  }
}

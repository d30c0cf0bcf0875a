package dev.epochal.tla;

import java.util.List;
import java.util.regex.Pattern;

/** TLC or its parser rejected the modules, or could not evaluate them. */
public final class TlcFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Pattern PLACE =
      Pattern.compile(
          "[Ll]ine (\\d+), col(?:umn)? (\\d+) to line \\d+, col(?:umn)? \\d+ (?:of module|in) (\\w+)");

  /** A place in a module. */
  public record Place(String module, int line, int column) {}

  private final String details;

  /** The details are all that TLC said, call stack included. */
  public TlcFailure(String cause, String details) {
    super(cause);
    this.details = details;
  }

  public String details() {
    return details;
  }

  /** The places that TLC mentions, the innermost last. */
  public List<Place> places() {
    return PLACE
        .matcher(details)
        .results()
        .map(m -> new Place(m.group(3), Integer.parseInt(m.group(1)), Integer.parseInt(m.group(2))))
        .toList();
  }
}

package dev.epochal.tla;

import java.util.List;
import java.util.regex.Pattern;

/** Thrown when TLC or its parser rejects the modules, or cannot evaluate them. */
public final class TlcFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Pattern PLACE =
      Pattern.compile(
          "[Ll]ine (\\d+), col(?:umn)? (\\d+) to line \\d+, col(?:umn)? \\d+ (?:of module|in) (\\w+)");

  public record Place(String module, int line, int column) {}

  private final String details;

  /** The details are TLC's whole output, including the TLA+ call stack. */
  public TlcFailure(String cause, String details) {
    super(cause);
    this.details = details;
  }

  public String details() {
    return details;
  }

  /** Returns the places that TLC's output mentions, with the innermost last. */
  public List<Place> places() {
    return PLACE
        .matcher(details)
        .results()
        .map(m -> new Place(m.group(3), Integer.parseInt(m.group(1)), Integer.parseInt(m.group(2))))
        .toList();
  }
}

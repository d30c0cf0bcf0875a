package dev.epochal.check.validate.verbose;

import dev.epochal.support.NoVerdict;

/** A line of a file. */
public record Place(String file, int line) {
  NoVerdict noVerdict(String cause) {
    return new NoVerdict(this + ": " + cause);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}

package dev.epochal.incident.verbose;

/** A line of a file. */
public record Place(String file, int line) {
  public boolean precedes(Place other) {
    return file.equals(other.file) && line < other.line;
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}

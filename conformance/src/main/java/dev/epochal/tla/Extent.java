package dev.epochal.tla;

import java.util.Comparator;

/** A range of text, from its first character to its last. Lines and columns count from 1. */
public record Extent(int line, int column, int endLine, int endColumn) {
  public static final Comparator<Extent> IN_ORDER =
      Comparator.comparingInt(Extent::line).thenComparingInt(Extent::column);

  /** The extent from the start of this one to the end of a later one. */
  public Extent through(Extent last) {
    return new Extent(line, column, last.endLine, last.endColumn);
  }

  public boolean isOneLine() {
    return line == endLine;
  }
}

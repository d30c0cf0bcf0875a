package dev.epochal.tla;

import java.util.Comparator;

/** Where something stands in a module: its first and last character, counted from 1. */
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

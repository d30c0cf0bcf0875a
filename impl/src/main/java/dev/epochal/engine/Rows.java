package dev.epochal.engine;

import java.util.Comparator;
import java.util.Set;
import org.pcollections.TreePSet;

/**
 * Immutable sets of rows in timestamp order. They share structure, so that neither a write nor a
 * copy of the node has to copy a table's rows.
 */
final class Rows {
  private static final Comparator<Long> UNSIGNED = Long::compareUnsigned;
  private static final TreePSet<Long> EMPTY = TreePSet.empty(UNSIGNED);

  private Rows() {}

  static TreePSet<Long> of(Set<Long> rows) {
    if (rows.isEmpty()) {
      return EMPTY;
    }
    return rows instanceof TreePSet<Long> sorted && UNSIGNED.equals(sorted.comparator())
        ? sorted
        : EMPTY.plusAll(rows);
  }

  static Set<Long> upTo(Set<Long> rows, long ts) {
    return rows.isEmpty() ? EMPTY : of(rows).headSet(ts, true);
  }

  static Set<Long> after(Set<Long> rows, long ts) {
    return rows.isEmpty() ? EMPTY : of(rows).tailSet(ts, false);
  }
}

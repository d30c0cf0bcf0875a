package dev.epochal.slicing;

import static java.util.Objects.requireNonNull;

import dev.epochal.engine.Table;
import dev.epochal.history.Sort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.pcollections.TreePSet;

/**
 * One table: its shape, and the numbers that the shape's indexes stand for. Neighbouring rows that
 * belong to exactly the same sets form a run, which has one index. So the cost of a call does not
 * grow with the number of rows.
 */
final class TableState {
  final String name;

  // Starting from the engine's own empty set lets its records share these rows, not copy them.
  private TreePSet<Long> rows = (TreePSet<Long>) Table.EMPTY.ingest();
  private TableShape shape = TableShape.BLANK;

  // The lowest and the highest number of each index. They differ only for a run of rows.
  private long[] lows = {};
  private long[] highs = {};

  TableState(String name) {
    this.name = name;
  }

  Object cell(int node, PerTableField field) {
    return shape.cell(node, field);
  }

  /** The number that an index stands for. */
  long number(TypedNumber index) {
    return lows[(int) index.value()];
  }

  /** The rows that some indexes stand for. Adjacent runs are taken as one range, without a copy. */
  Set<Long> rows(Set<?> indexes) {
    BitSet runs = new BitSet();
    indexes.forEach(index -> runs.set((int) TypedNumber.valueOf(index)));
    TreePSet<Long> all = (TreePSet<Long>) Table.EMPTY.ingest();
    for (int first = runs.nextSetBit(0); first >= 0; ) {
      int end = runs.nextClearBit(first);
      TreePSet<Long> range = rows.subSet(lows[first], true, highs[end - 1], true);
      all = range.size() > all.size() ? range.plusAll(all) : all.plusAll(range);
      first = runs.nextSetBit(end);
    }
    return all;
  }

  boolean isUntouchedBy(int node) {
    Object progress = shape.cell(node, PerTableField.PROGRESS);
    return PlainValues.field(progress, "applied").equals(0)
        && PlainValues.field(progress, "leftover").equals("");
  }

  /**
   * Divides the table into pieces, by cutting each run wherever a number of the line falls in it.
   */
  Cut cut(NumberLine line) {
    Cut cut = new Cut(line);
    for (int index = 0; index < lows.length; index++) {
      Sort.Plain sort = shape.sorts().get(index);
      long low = lows[index];
      int slot = line.slot(sort, low);
      int last = low == highs[index] ? slot : line.slot(sort, highs[index]);
      while (slot < last) {
        long high = slot % 2 == 1 ? low : requireNonNull(rows.lower(line.value(sort, slot / 2)));
        cut.add(index, slot, low, high);
        low = requireNonNull(rows.higher(high));
        slot = line.slot(sort, low);
      }
      cut.add(index, slot, low, highs[index]);
    }
    return cut;
  }

  /** The table in pieces, each of which lies in one slot of a line. */
  final class Cut {
    private final NumberLine line;
    private int[] pieces = new int[lows.length + 2];

    // The lowest and the highest number of each piece, side by side.
    private long[] bounds = new long[2 * pieces.length];
    private int size;

    private Cut(NumberLine line) {
      this.line = line;
    }

    String table() {
      return name;
    }

    Slice slice() {
      return new Slice(shape, Arrays.copyOf(pieces, size));
    }

    /** The epoch that the spec means by a rank. */
    long epoch(int rank) {
      return TypedNumber.isReserved(rank)
          ? TypedNumber.valueOf(rank)
          : low(Sort.Plain.EPOCH, Slice.source(Sort.Plain.EPOCH, rank));
    }

    /** The lowest number of a {@link Slice#source}. */
    private long low(Sort.Plain sort, int source) {
      return source < 0 ? line.value(sort, ~source) : bounds[2 * source];
    }

    void apply(SliceEvaluator.Change change) {
      for (int piece : change.lostRows()) {
        rows = rows.minusAll(rows.subSet(bounds[2 * piece], true, bounds[2 * piece + 1], true));
      }
      change.newRows().forEach(source -> rows = rows.plus(low(Sort.Plain.TS, source)));
      shape = change.shape();
      if (lows.length != shape.sorts().size()) {
        lows = new long[shape.sorts().size()];
        highs = new long[lows.length];
      }
      for (int index = 0; index < lows.length; index++) {
        Sort.Plain sort = shape.sorts().get(index);
        int last = change.lasts().get(index);
        lows[index] = low(sort, change.firsts().get(index));
        highs[index] = last < 0 ? low(sort, last) : bounds[2 * last + 1];
      }
    }

    private void add(int index, int slot, long low, long high) {
      if (size == pieces.length) {
        pieces = Arrays.copyOf(pieces, 2 * size);
        bounds = Arrays.copyOf(bounds, 4 * size);
      }
      bounds[2 * size] = low;
      bounds[2 * size + 1] = high;
      pieces[size++] = Slice.piece(index, slot);
    }
  }
}

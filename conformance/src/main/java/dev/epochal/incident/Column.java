package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Num.Space;
import java.util.Arrays;
import org.pcollections.TreePSet;

/**
 * One table: its shape, and what each index of the shape stands for. An index of a row stands for a
 * run of neighbouring rows that are in all the same sets, so a table's size costs nothing.
 */
final class Column {
  final String name;
  // Unlike a TreeSet, it knows the size of a range without walking it.
  private TreePSet<Long> rows = TreePSet.empty(Long::compareUnsigned);
  private TableShape shape = TableShape.BLANK;
  private long[] lows = {};
  private long[] highs = {};

  Column(String name) {
    this.name = name;
  }

  Object cell(int node, ByTable field) {
    return Trees.map(
        shape.cell(node, field),
        leaf -> leaf instanceof Num num ? valued(num.space(), (int) num.value()) : leaf);
  }

  boolean isUntouchedBy(int node) {
    Object progress = shape.cell(node, ByTable.PROGRESS);
    return Trees.count(progress, "applied") == 0 && Trees.field(progress, "leftover").equals("");
  }

  /** The table as a call meets it, with each run cut where a number of the scale falls in it. */
  Cut cut(Scale scale) {
    Cut cut = new Cut(scale);
    for (int index = 0; index < lows.length; index++) {
      Space space = shape.spaces().get(index);
      long low = lows[index];
      int slot = scale.slot(space, low);
      int last = low == highs[index] ? slot : scale.slot(space, highs[index]);
      while (slot < last) {
        long high = slot % 2 == 1 ? low : requireNonNull(rows.lower(scale.value(space, slot / 2)));
        cut.add(index, slot, low, high);
        low = requireNonNull(rows.higher(high));
        slot = scale.slot(space, low);
      }
      cut.add(index, slot, low, highs[index]);
    }
    return cut;
  }

  private Object valued(Space space, int index) {
    long low = lows[index];
    long high = highs[index];
    return low == high
        ? new Num(space, low)
        : (World.Rows) () -> rows.subSet(low, true, high, true);
  }

  /** A column in pieces, each of which lies in one slot. */
  final class Cut {
    private final Scale scale;
    private int[] pieces = new int[lows.length + 2];
    private long[] bounds = new long[2 * pieces.length];
    private int size;

    private Cut(Scale scale) {
      this.scale = scale;
    }

    String table() {
      return name;
    }

    Slice slice() {
      return new Slice(shape, Arrays.copyOf(pieces, size));
    }

    /** The lowest number of a piece, or with a negative source the scale's number at ~source. */
    long low(Space space, int source) {
      return source < 0 ? scale.value(space, ~source) : bounds[2 * source];
    }

    void apply(Slicer.Change change) {
      for (int piece : change.lostRows()) {
        rows = rows.minusAll(rows.subSet(bounds[2 * piece], true, bounds[2 * piece + 1], true));
      }
      change.newRows().forEach(source -> rows = rows.plus(low(Space.TS, source)));
      shape = change.shape();
      if (lows.length != shape.spaces().size()) {
        lows = new long[shape.spaces().size()];
        highs = new long[lows.length];
      }
      for (int index = 0; index < lows.length; index++) {
        Space space = shape.spaces().get(index);
        int last = change.lasts().get(index);
        lows[index] = low(space, change.firsts().get(index));
        highs[index] = last < 0 ? low(space, last) : bounds[2 * last + 1];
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

package dev.epochal.tla.values;

import java.util.Arrays;

/** The operators of the module Sequences. Unlike in TLC, only \o takes strings too. */
public final class Sequences {
  public static final Fcn EMPTY = new Fcn(FiniteSet.EMPTY, new Value[0]);

  private Sequences() {}

  /** Builds a sequence. It keeps the array, which the caller must not use again. */
  @Builtin("$Tuple")
  public static Fcn tuple(Value... items) {
    return items.length == 0 ? EMPTY : new Fcn(FiniteSet.range(1, items.length), items);
  }

  /** Returns a sequence's items. The caller must not change the array. */
  @Builtin
  public static Value[] items(Fcn sequence) {
    if (!sequence.domain.countsFromOne) {
      throw new Undefined("a function that is no sequence");
    }
    return sequence.values;
  }

  /** Returns an item, counted from zero, of a tuple that must have exactly this length. */
  @Builtin
  public static Value item(Fcn tuple, int position, int length) {
    if (length(tuple) != length) {
      throw new Undefined("a tuple of another length");
    }
    return tuple.values[position];
  }

  @Builtin("Len")
  public static int length(Fcn sequence) {
    return items(sequence).length;
  }

  @Builtin("Head")
  public static Value head(Fcn sequence) {
    return items(sequence)[0];
  }

  @Builtin("Tail")
  public static Fcn tail(Fcn sequence) {
    return tuple(Arrays.copyOfRange(items(sequence), 1, sequence.size()));
  }

  @Builtin("Append")
  public static Fcn append(Fcn sequence, Value item) {
    Value[] items = Value.resized(items(sequence), sequence.size() + 1);
    items[sequence.size()] = item;
    return tuple(items);
  }

  @Builtin("\\o")
  public static Value concatenation(Value left, Value right) {
    if (left instanceof Str text) {
      return Str.of(text.asString() + ((Str) right).asString());
    }
    Value[] first = items((Fcn) left);
    Value[] second = items((Fcn) right);
    if (first.length == 0 || second.length == 0) {
      return first.length == 0 ? right : left;
    }
    Value[] items = Value.resized(first, first.length + second.length);
    System.arraycopy(second, 0, items, first.length, second.length);
    return tuple(items);
  }

  @Builtin("SubSeq")
  public static Fcn subsequence(Fcn sequence, int first, int last) {
    Value[] items = items(sequence);
    if (first > last) {
      return EMPTY;
    } else if (first < 1 || last > items.length) {
      throw new Undefined("a subsequence beyond the ends");
    }
    return tuple(Arrays.copyOfRange(items, first - 1, last));
  }

  /** Keeps the items whose condition is TRUE. It overwrites the array of conditions. */
  @Builtin
  public static Fcn select(Fcn sequence, Value[] conditions) {
    int count = Sets.gather(sequence.values, conditions);
    return count == sequence.size() ? sequence : tuple(Value.resized(conditions, count));
  }
}

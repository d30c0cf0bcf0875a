package dev.epochal.slicing;

import dev.epochal.history.Sort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The numbers that a call meets outside the tables, in order. They divide the numbers of each sort
 * into slots: slot 2i + 1 is the number at index i, and the even slots are the gaps around them.
 */
final class NumberLine {
  private final Map<Sort.Plain, List<Long>> numbers = new EnumMap<>(Sort.Plain.class);

  NumberLine(Object value) {
    PlainValues.visit(
        value,
        leaf -> {
          if (leaf instanceof TypedNumber number) {
            int at = search(number.sort(), number.value());
            if (at < 0) {
              in(number.sort()).add(~at, number.value());
            }
          }
        });
  }

  int slot(Sort.Plain sort, long value) {
    int at = search(sort, value);
    return at < 0 ? 2 * ~at : 2 * at + 1;
  }

  long value(Sort.Plain sort, int index) {
    return in(sort).get(index);
  }

  /** The value with each number replaced by its index on this line. */
  Object toIndexes(Object value) {
    return PlainValues.mapNumbers(
        value, n -> new TypedNumber(n.sort(), search(n.sort(), n.value())));
  }

  /** The reverse of {@link #toIndexes}. */
  Object toValues(Object value) {
    return PlainValues.mapNumbers(
        value, n -> new TypedNumber(n.sort(), value(n.sort(), (int) n.value())));
  }

  private int search(Sort.Plain sort, long value) {
    return Collections.binarySearch(in(sort), value, Long::compareUnsigned);
  }

  private List<Long> in(Sort.Plain sort) {
    return numbers.computeIfAbsent(sort, unused -> new ArrayList<>());
  }
}

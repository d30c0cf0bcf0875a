package dev.epochal.incident;

import dev.epochal.incident.Num.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The numbers that a call meets outside the tables, in order. They cut each space into slots: slot
 * 2i + 1 is the number at index i, and the even slots lie between.
 */
final class Scale {
  private final Map<Space, List<Long>> numbers = new EnumMap<>(Space.class);

  Scale(Object tree) {
    for (Space space : Space.values()) {
      numbers.put(space, new ArrayList<>());
    }
    Trees.visit(
        tree,
        leaf -> {
          if (leaf instanceof Num num) {
            int at = search(num.space(), num.value());
            if (at < 0) {
              in(num.space()).add(~at, num.value());
            }
          }
        });
  }

  int slot(Space space, long value) {
    int at = search(space, value);
    return at < 0 ? 2 * ~at : 2 * at + 1;
  }

  long value(Space space, int index) {
    return in(space).get(index);
  }

  /** The tree with indexes in place of its numbers. */
  Object indexed(Object tree) {
    return Trees.map(
        tree,
        leaf -> leaf instanceof Num n ? new Num(n.space(), search(n.space(), n.value())) : leaf);
  }

  /** The reverse of {@link #indexed}. */
  Object valued(Object tree) {
    return Trees.map(
        tree,
        leaf ->
            leaf instanceof Num n ? new Num(n.space(), value(n.space(), (int) n.value())) : leaf);
  }

  private int search(Space space, long value) {
    return Collections.binarySearch(in(space), value, Long::compareUnsigned);
  }

  private List<Long> in(Space space) {
    return Objects.requireNonNull(numbers.get(space));
  }
}

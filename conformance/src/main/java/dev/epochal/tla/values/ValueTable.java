package dev.epochal.tla.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from values to values, from which nothing is removed. It is cheaper for the garbage
 * collector than a HashMap, since it has no object for each entry and only ever appends references.
 */
final class ValueTable {
  /** The keys and values in the order of insertion, with each key followed by its value. */
  private final List<Value> entries = new ArrayList<>();

  /**
   * The open-addressed table. A slot is zero if it is empty, and otherwise has a key's hash in its
   * upper half and the index of the key's value in its lower half.
   */
  private long[] slots = new long[1 << 10];

  int size() {
    return entries.size() / 2;
  }

  @Nullable Value get(Value key) {
    int hash = key.hashCode();
    for (int i = hash; slots[i & (slots.length - 1)] != 0; i++) {
      long slot = slots[i & (slots.length - 1)];
      if ((int) (slot >> 32) == hash && key.equals(entries.get((int) slot - 1))) {
        return entries.get((int) slot);
      }
    }
    return null;
  }

  /** Adds an entry. The key must not be in the table already. */
  void put(Value key, Value value) {
    if (entries.size() >= slots.length) {
      long[] old = slots;
      slots = new long[2 * old.length];
      for (long slot : old) {
        if (slot != 0) {
          place(slot);
        }
      }
    }
    entries.add(key);
    place((long) key.hashCode() << 32 | entries.size());
    entries.add(value);
  }

  private void place(long slot) {
    int i = (int) (slot >> 32);
    while (slots[i & (slots.length - 1)] != 0) {
      i++;
    }
    slots[i & (slots.length - 1)] = slot;
  }
}

package dev.epochal.tla.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from values to values that only grows. Unlike a HashMap it has no object for an
 * entry, and it stores references one after another, which spares the garbage collector a scan.
 */
final class ValueTable {
  /** Each key is followed by its value. */
  private final List<Value> entries = new ArrayList<>();

  /** Zero, or a key's hash in the upper half and the index of its value in the lower. */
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

  /** The key must be new. */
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

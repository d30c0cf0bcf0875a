package dev.epochal.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Immutable copies of maps, and room to build them in. */
final class Frozen {
  private Frozen() {}

  /** An empty map that takes this many entries without rehashing. */
  static <V> Map<String, V> draft(int entries) {
    return new LinkedHashMap<>(entries + entries / 3 + 1);
  }

  /** Keeps the order, which {@code Map.copyOf} changes from one run to the next. */
  static <V> Map<String, V> map(Map<String, V> map) {
    return map.size() <= 1
        ? Map.copyOf(map)
        : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}

package dev.epochal.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Immutable copies of maps. */
final class Frozen {
  private Frozen() {}

  /** Keeps the order, which {@code Map.copyOf} changes from one run to the next. */
  static <V> Map<String, V> map(Map<String, V> map) {
    return map.size() <= 1
        ? Map.copyOf(map)
        : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}

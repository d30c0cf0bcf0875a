package dev.epochal.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Immutable maps by name. */
final class Maps {
  private Maps() {}

  /** A copy that, unlike {@code Map.copyOf}, keeps the order. */
  static <V> Map<String, V> frozen(Map<String, V> map) {
    return map.size() <= 1
        ? Map.copyOf(map)
        : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}

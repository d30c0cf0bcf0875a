package dev.epochal.engine;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Immutable maps by name. */
final class Maps {
  private Maps() {}

  static <V> Map<String, V> only(Collection<String> names, Map<String, V> map) {
    Map<String, V> some = new LinkedHashMap<>();
    names.forEach(name -> some.computeIfAbsent(name, map::get));
    return some;
  }

  /** A copy that, unlike {@code Map.copyOf}, keeps the order. */
  static <V> Map<String, V> frozen(Map<String, V> map) {
    return map.size() <= 1
        ? Map.copyOf(map)
        : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}

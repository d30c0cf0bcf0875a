package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The spec's values as Java's: a record is a map, a sequence a list, and a set a set. */
final class Trees {
  static final List<Object> NIL = List.of();

  private Trees() {}

  /** The tree with each leaf replaced. A set's member may be replaced by a set of several. */
  static Object map(Object tree, UnaryOperator<Object> leaf) {
    if (tree instanceof Map<?, ?> record) {
      Map<Object, Object> mapped = new HashMap<>();
      record.forEach((name, value) -> mapped.put(name, map(value, leaf)));
      return mapped;
    } else if (tree instanceof List<?> sequence) {
      List<Object> mapped = new ArrayList<>(sequence.size());
      sequence.forEach(element -> mapped.add(map(element, leaf)));
      return mapped.isEmpty() ? NIL : mapped;
    } else if (tree instanceof Set<?> set) {
      Set<Object> mapped = new HashSet<>();
      for (Object member : set) {
        Object replaced = map(member, leaf);
        mapped.addAll(replaced instanceof Set<?> several ? several : Set.of(replaced));
      }
      return mapped.isEmpty() ? Set.of() : mapped;
    }
    return leaf.apply(tree);
  }

  /** Visits the tree and all that it holds. */
  static void visit(Object tree, Consumer<Object> visitor) {
    visitor.accept(tree);
    if (tree instanceof Map<?, ?> record) {
      record.values().forEach(value -> visit(value, visitor));
    } else if (tree instanceof Collection<?> elements) {
      elements.forEach(element -> visit(element, visitor));
    }
  }

  static Object field(Object tree, String... path) {
    Object at = tree;
    for (String name : path) {
      at = requireNonNull(((Map<?, ?>) at).get(name), name);
    }
    return at;
  }

  static int count(Object record, String name) {
    return (Integer) field(record, name);
  }

  static Map<Object, Object> copy(Object record) {
    return new HashMap<>((Map<?, ?>) record);
  }
}

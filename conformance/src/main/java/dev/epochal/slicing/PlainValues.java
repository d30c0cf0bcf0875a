package dev.epochal.slicing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.epochal.history.Field;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Sort;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The spec's values as plain Java collections: a record is a map, a sequence a list, and a set a
 * set. Their leaves are counts, flags, strings, {@link TypedNumber}s and {@link PerTableField}s.
 */
final class PlainValues {
  static final List<Object> NIL = List.of();

  /**
   * Translates an integer of the spec that is an epoch, a timestamp, an id or a sequence number.
   */
  interface Numbers extends BiFunction<Sort.Plain, Integer, Object> {}

  private PlainValues() {}

  /**
   * Reads a node's view or a table's cell. In a view, each field with a value for every table is
   * left as its {@link PerTableField}. What a proposal adds under {@code ext} is dropped.
   */
  static Object read(Sort sort, TlaValue value, Numbers numbers) {
    return read(sort, value, numbers, List.of());
  }

  private static Object read(Sort sort, TlaValue value, Numbers numbers, List<String> path) {
    if (sort instanceof Sort.Plain plain) {
      return switch (plain) {
        case FLAG -> value.asBoolean();
        case COUNT, NAME -> value.asInt();
        case ROWS -> read(new Sort.SetOf(Sort.Plain.TS), value, numbers);
        case ENTRY_EPOCH -> read(Sort.Plain.EPOCH, value, numbers);
        case EPOCH, TS, ID, SEQUENCE ->
            TypedNumber.isReserved(value.asInt())
                ? value.asInt()
                : numbers.apply(plain, value.asInt());
      };
    } else if (sort instanceof Sort.Word || sort instanceof Sort.Text) {
      return value.asString();
    } else if (sort instanceof Sort.PerTable) {
      return PerTableField.at(path);
    } else if (sort instanceof Sort.Maybe maybe) {
      return read(maybe.record(), value, numbers, path);
    } else if (sort instanceof Sort.SetOf set) {
      return value.elements().stream()
          .map(each -> read(set.member(), each, numbers))
          .collect(toSet());
    } else if (sort instanceof Sort.ListOf list) {
      return value.elements().stream().map(each -> read(list.element(), each, numbers)).toList();
    } else if (sort instanceof Sort.Pair pair) {
      return List.of(
          read(pair.first(), value.at(1), numbers), read(pair.second(), value.at(2), numbers));
    } else if (value.isNil()) {
      return NIL;
    }
    Map<String, Object> record = new HashMap<>();
    for (Field field : sort.fields()) {
      String name = field.name();
      record.put(name, read(field.sort(), value.field(name), numbers, append(path, name)));
    }
    if (sort instanceof RecordSort engines && engines.hasExt()) {
      record.put(RecordSort.EXT, NIL);
    }
    return record;
  }

  static List<String> append(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  /** The value with each leaf replaced. A set's member may be replaced by a set of several. */
  static Object map(Object value, UnaryOperator<Object> leaf) {
    if (value instanceof Map<?, ?> record) {
      Map<Object, Object> mapped = new HashMap<>();
      record.forEach((name, field) -> mapped.put(name, map(field, leaf)));
      return mapped;
    } else if (value instanceof List<?> sequence) {
      List<Object> mapped = new ArrayList<>(sequence.size());
      sequence.forEach(element -> mapped.add(map(element, leaf)));
      return mapped.isEmpty() ? NIL : mapped;
    } else if (value instanceof Set<?> set) {
      Set<Object> mapped = new HashSet<>();
      for (Object member : set) {
        Object replaced = map(member, leaf);
        mapped.addAll(replaced instanceof Set<?> several ? several : Set.of(replaced));
      }
      return mapped.isEmpty() ? Set.of() : mapped;
    }
    return leaf.apply(value);
  }

  /** The value with each {@link TypedNumber} replaced. */
  static Object mapNumbers(Object value, Function<TypedNumber, Object> change) {
    return map(value, leaf -> leaf instanceof TypedNumber number ? change.apply(number) : leaf);
  }

  /** Visits the value and then everything inside it. */
  static void visit(Object value, Consumer<Object> visitor) {
    visitor.accept(value);
    if (value instanceof Map<?, ?> record) {
      record.values().forEach(field -> visit(field, visitor));
    } else if (value instanceof Collection<?> elements) {
      elements.forEach(element -> visit(element, visitor));
    }
  }

  static Object field(Object value, String... path) {
    Object at = value;
    for (String name : path) {
      at = requireNonNull(((Map<?, ?>) at).get(name), name);
    }
    return at;
  }

  static Map<Object, Object> copy(Object record) {
    return new HashMap<>((Map<?, ?>) record);
  }
}

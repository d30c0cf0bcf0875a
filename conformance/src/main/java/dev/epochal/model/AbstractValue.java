package dev.epochal.model;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.epochal.history.Field;
import dev.epochal.history.Sort;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes every value that an expression may have, in just enough detail to tell which sort of
 * number is in each part of it. None, NoId, Unpublished and Absent may stand beside a number of any
 * sort, so they have no sort themselves.
 *
 * @param sorts the sorts of number that the value may be
 * @param strings the strings that the value may be
 * @param fields the fields of a record, or the items of a tuple under the names from {@link
 *     #position}
 * @param keys the keys of a function or a sequence
 * @param element the members of a set, or the values of a sequence or a function
 */
record AbstractValue(
    Set<Kind> sorts,
    Set<String> strings,
    Map<String, AbstractValue> fields,
    @Nullable AbstractValue keys,
    @Nullable AbstractValue element) {
  /** The sorts of number. Only a COUNT has its true value in the model; the rest are stand-ins. */
  enum Kind {
    EPOCH("an epoch"),
    TS("a timestamp"),
    ID("an id"),
    SEQUENCE("a sequence number"),
    COUNT("a number");

    final String phrase;

    Kind(String phrase) {
      this.phrase = phrase;
    }
  }

  /** Stands, in {@link #strings}, for a string whose text is not known. */
  private static final String UNKNOWN = "?";

  static final AbstractValue NOTHING = new AbstractValue(Set.of(), Set.of(), Map.of(), null, null);
  static final AbstractValue COUNT = of(Kind.COUNT);
  static final AbstractValue ANY_STRING = string(UNKNOWN);

  static AbstractValue of(Kind kind) {
    return new AbstractValue(Set.of(kind), Set.of(), Map.of(), null, null);
  }

  static AbstractValue of(Sort sort) {
    if (sort instanceof Sort.Plain plain) {
      return switch (plain) {
        case FLAG -> NOTHING;
        case COUNT, NAME -> COUNT;
        case EPOCH, ENTRY_EPOCH -> of(Kind.EPOCH);
        case TS -> of(Kind.TS);
        case ID -> of(Kind.ID);
        case SEQUENCE -> of(Kind.SEQUENCE);
        case ROWS -> of(Kind.TS).inASet();
      };
    } else if (sort instanceof Sort.PerTable tables) {
      return of(tables.cell()).indexedBy(COUNT);
    } else if (sort instanceof Sort.ListOf list) {
      return of(list.element()).indexedBy(COUNT);
    }
    return sort instanceof Sort.Word
        ? ANY_STRING
        : record(sort.fields().stream().collect(toMap(Field::name, field -> of(field.sort()))));
  }

  static AbstractValue string(String string) {
    return new AbstractValue(Set.of(), Set.of(string), Map.of(), null, null);
  }

  static AbstractValue record(Map<String, AbstractValue> fields) {
    return new AbstractValue(Set.of(), Set.of(), fields, null, null);
  }

  static AbstractValue anyOf(Stream<AbstractValue> some) {
    return some.reduce(NOTHING, AbstractValue::or);
  }

  static String position(Object index) {
    return "#" + index;
  }

  AbstractValue inASet() {
    return new AbstractValue(Set.of(), Set.of(), Map.of(), null, this);
  }

  /** Describes a function that maps the given keys to this value. */
  AbstractValue indexedBy(AbstractValue domain) {
    return new AbstractValue(Set.of(), Set.of(), Map.of(), domain, this);
  }

  /** Describes a value that may be either this one or the other. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  AbstractValue or(@Nullable AbstractValue other) {
    if (other == null || other == this || other == NOTHING) {
      return this;
    } else if (this == NOTHING) {
      return other;
    }
    Map<String, AbstractValue> both = new HashMap<>(fields);
    other.fields.forEach((name, field) -> both.merge(name, field, AbstractValue::or));
    return new AbstractValue(
        union(sorts, other.sorts),
        union(strings, other.strings),
        both,
        keys == null ? other.keys : keys.or(other.keys),
        element == null ? other.element : element.or(other.element));
  }

  /** Returns the strings that this value may be, or none if it may also be something else. */
  Set<String> knownStrings() {
    return sorts.isEmpty() && !strings.contains(UNKNOWN) ? strings : Set.of();
  }

  AbstractValue field(String name) {
    return fields.getOrDefault(name, NOTHING).or(element);
  }

  /** Describes any member of this set, or any value of this function or record. */
  AbstractValue member() {
    return anyOf(fields.values().stream()).or(element);
  }

  AbstractValue domain() {
    return anyOf(
            fields.keySet().stream()
                .map(name -> name.startsWith(position("")) ? COUNT : string(name)))
        .or(keys);
  }

  int depth() {
    return parts().mapToInt(part -> 1 + part.depth()).max().orElse(0);
  }

  /** Whether this value, or any part of it, may be a number of this sort. */
  boolean mayContain(Kind sort) {
    return sorts.contains(sort) || parts().anyMatch(part -> part.mayContain(sort));
  }

  /** Returns the names of the fields of this value and of all its parts. */
  Set<String> fieldsWithin() {
    Set<String> names = new HashSet<>(fields.keySet());
    parts().forEach(part -> names.addAll(part.fieldsWithin()));
    return names;
  }

  private Stream<AbstractValue> parts() {
    return Stream.concat(
        fields.values().stream(), Stream.of(keys, element).filter(Objects::nonNull));
  }

  /** Returns a sort, other than COUNT, that this value itself may have. */
  Optional<Kind> rankedSort() {
    return sorts.stream().filter(sort -> sort != Kind.COUNT).sorted().findFirst();
  }

  /** Finds a part in which this value and the other have different sorts, and returns those. */
  Optional<List<Kind>> clash(AbstractValue other) {
    for (Kind mine : Kind.values()) {
      for (Kind theirs : Kind.values()) {
        if (mine != theirs && sorts.contains(mine) && other.sorts.contains(theirs)) {
          return Optional.of(List.of(mine, theirs));
        }
      }
    }
    Optional<List<Kind>> inAField =
        fields.keySet().stream()
            .sorted()
            .filter(other.fields::containsKey)
            .flatMap(name -> field(name).clash(other.field(name)).stream())
            .findFirst();
    return inAField.isPresent() || (element == null && other.element == null)
        ? inAField
        : member().clash(other.member());
  }

  private static <T> Set<T> union(Set<T> first, Set<T> second) {
    return first.containsAll(second)
        ? first
        : Stream.concat(first.stream(), second.stream()).collect(toSet());
  }
}

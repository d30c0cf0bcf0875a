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
 * All that an expression may give, as far as its numbers go. None, NoId, Unpublished and Absent go
 * with any sort, and so have none.
 *
 * @param sorts those that it may have itself
 * @param words the strings that it may be
 * @param fields those of a record, and a tuple's under their positions
 * @param keys the domain of a function or a sequence
 * @param element what a set, a sequence or a function holds
 */
record Inferred(
    Set<Kind> sorts,
    Set<String> words,
    Map<String, Inferred> fields,
    @Nullable Inferred keys,
    @Nullable Inferred element) {
  /** The sorts of number. The model keeps true values for the last alone. */
  enum Kind {
    EPOCH("an epoch"),
    TS("a timestamp"),
    ID("an id"),
    SEQUENCE("a sequence number"),
    COUNT("a number");

    final String words;

    Kind(String words) {
      this.words = words;
    }
  }

  /** Among the words, stands for a string that is not known. */
  static final String ANY_WORD = "?";

  static final Inferred NOTHING = new Inferred(Set.of(), Set.of(), Map.of(), null, null);
  static final Inferred COUNT = of(Kind.COUNT);

  static Inferred of(Kind kind) {
    return new Inferred(Set.of(kind), Set.of(), Map.of(), null, null);
  }

  static Inferred of(Sort sort) {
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
      return of(tables.cell()).under(COUNT);
    } else if (sort instanceof Sort.ListOf list) {
      return of(list.element()).under(COUNT);
    }
    return sort instanceof Sort.Word
        ? word(ANY_WORD)
        : record(sort.fields().stream().collect(toMap(Field::name, field -> of(field.sort()))));
  }

  static Inferred word(String word) {
    return new Inferred(Set.of(), Set.of(word), Map.of(), null, null);
  }

  static Inferred record(Map<String, Inferred> fields) {
    return new Inferred(Set.of(), Set.of(), fields, null, null);
  }

  static Inferred anyOf(Stream<Inferred> some) {
    return some.reduce(NOTHING, Inferred::or);
  }

  static String position(Object index) {
    return "#" + index;
  }

  Inferred inASet() {
    return new Inferred(Set.of(), Set.of(), Map.of(), null, this);
  }

  /** A function from these keys to this. */
  Inferred under(Inferred domain) {
    return new Inferred(Set.of(), Set.of(), Map.of(), domain, this);
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  Inferred or(@Nullable Inferred other) {
    if (other == null || other == this || other == NOTHING) {
      return this;
    } else if (this == NOTHING) {
      return other;
    }
    Map<String, Inferred> both = new HashMap<>(fields);
    other.fields.forEach((name, field) -> both.merge(name, field, Inferred::or));
    return new Inferred(
        union(sorts, other.sorts),
        union(words, other.words),
        both,
        keys == null ? other.keys : keys.or(other.keys),
        element == null ? other.element : element.or(other.element));
  }

  /** The strings that this may be, if it can be nothing else. */
  Set<String> knownWords() {
    return sorts.isEmpty() && !words.contains(ANY_WORD) ? words : Set.of();
  }

  Inferred field(String name) {
    return fields.getOrDefault(name, NOTHING).or(element);
  }

  /** Any of the values that it holds. */
  Inferred member() {
    return anyOf(fields.values().stream()).or(element);
  }

  Inferred domain() {
    return anyOf(
            fields.keySet().stream()
                .map(name -> name.startsWith(position("")) ? COUNT : word(name)))
        .or(keys);
  }

  /** How deeply its parts nest. */
  int depth() {
    return parts().mapToInt(part -> 1 + part.depth()).max().orElse(0);
  }

  /** Whether it, or any part of it, may be a number of this sort. */
  boolean holds(Kind sort) {
    return sorts.contains(sort) || parts().anyMatch(part -> part.holds(sort));
  }

  /** The names of its fields, at any depth. */
  Set<String> fieldsWithin() {
    Set<String> names = new HashSet<>(fields.keySet());
    parts().forEach(part -> names.addAll(part.fieldsWithin()));
    return names;
  }

  private Stream<Inferred> parts() {
    return Stream.concat(
        fields.values().stream(), Stream.of(keys, element).filter(Objects::nonNull));
  }

  /** A sort of its own of which the model keeps only the order. */
  Optional<Kind> ranked() {
    return sorts.stream().filter(sort -> sort != Kind.COUNT).sorted().findFirst();
  }

  /** Two sorts that would meet if this were compared with another, part by part. */
  Optional<List<Kind>> clash(Inferred other) {
    Stream<List<Kind>> own =
        sorts.stream()
            .sorted()
            .flatMap(
                mine ->
                    other.sorts.stream()
                        .sorted()
                        .filter(theirs -> theirs != mine)
                        .map(theirs -> List.of(mine, theirs)));
    return own.findFirst()
        .or(
            () ->
                fields.keySet().stream()
                    .sorted()
                    .filter(other.fields::containsKey)
                    .flatMap(name -> field(name).clash(other.field(name)).stream())
                    .findFirst())
        .or(
            () ->
                element == null && other.element == null
                    ? Optional.empty()
                    : member().clash(other.member()));
  }

  private static <T> Set<T> union(Set<T> first, Set<T> second) {
    return first.containsAll(second)
        ? first
        : Stream.concat(first.stream(), second.stream()).collect(toSet());
  }
}

package dev.epochal.history;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The type of a field of the state. */
public interface Sort {
  /** A value with no fields inside it. */
  enum Plain implements Sort {
    FLAG,
    COUNT,
    /** A table's name. */
    NAME,
    EPOCH,
    /** The epoch of a queue's entry, which may be Unpublished. */
    ENTRY_EPOCH,
    TS,
    /** An id. Each engine chooses its own, so ids are compared only for equality. */
    ID,
    /** A checkpoint's number. Each engine chooses its own, so only their order is compared. */
    SEQUENCE,
    /** A set of timestamps. */
    ROWS
  }

  /** A constant of a Java enum, which the spec spells as a string. */
  record Word(Map<String, Object> constants) implements Sort {
    static Word of(Enum<?>[] constants, UnaryOperator<String> spelling) {
      return new Word(
          Stream.of(constants).collect(toMap(one -> spelling.apply(one.name()), one -> one)));
    }

    public String spell(Object constant) {
      return constants.keySet().stream()
          .filter(word -> constant.equals(constants.get(word)))
          .findFirst()
          .orElseThrow();
    }
  }

  /** A record or nothing: null in Java, and Nil in the spec. */
  record Maybe(RecordSort record) implements Sort {}

  /** A value for each table. Where the spec has Nil or 0, the Java map has no entry. */
  record PerTable(Sort cell) implements Sort {}

  /** A sequence. */
  record ListOf(Sort element) implements Sort {}

  /** A record that the engine does not have. The remaining sorts occur only inside one. */
  record SpecRecord(List<Field> fields) implements Sort {}

  /** A set. */
  record SetOf(Sort member) implements Sort {}

  /** A tuple of two values. */
  record Pair(Sort first, Sort second) implements Sort {}

  /** Any string. */
  record Text() implements Sort {}

  /** The fields of the record that this sort is or contains. It is empty if there is none. */
  default List<Field> fields() {
    if (this instanceof Maybe maybe) {
      return maybe.record().fields();
    } else if (this instanceof PerTable tables) {
      return tables.cell().fields();
    }
    return this instanceof ListOf list ? list.element().fields() : List.of();
  }
}

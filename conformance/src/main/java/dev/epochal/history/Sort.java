package dev.epochal.history;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a field of the state holds. */
public sealed interface Sort
    permits Sort.Plain, Sort.Word, Sort.Maybe, Sort.PerTable, Sort.ListOf, RecordSort {
  /** A value with no fields inside it. */
  enum Plain implements Sort {
    FLAG,
    COUNT,
    /** A table's name. */
    NAME,
    EPOCH,
    /** An epoch that may be unpublished. */
    ENTRY_EPOCH,
    TS,
    /** An engine's own number, of which only sameness counts. */
    ID,
    /** An engine's own number, of which only the order counts. */
    SEQUENCE,
    /** A set of timestamps. */
    ROWS
  }

  /** One of an enum's constants, each under the word that the spec has for it. */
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

  /** A value for some tables. The spec has Nil or 0 for the others. */
  record PerTable(Sort cell) implements Sort {}

  /** Values in order. */
  record ListOf(Sort element) implements Sort {}

  /** The fields of the records that such a value is made of. */
  default List<Field> fields() {
    if (this instanceof Maybe maybe) {
      return maybe.record().fields();
    } else if (this instanceof PerTable tables) {
      return tables.cell().fields();
    }
    return this instanceof ListOf list ? list.element().fields() : List.of();
  }
}

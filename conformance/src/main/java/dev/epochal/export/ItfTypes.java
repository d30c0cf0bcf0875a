package dev.epochal.export;

import static java.util.stream.Collectors.joining;

import dev.epochal.history.Field;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Describes the types of an exported trace's variables, in Apalache's notation.
 *
 * @param unit the type of the value inside None
 */
record ItfTypes(String unit) {
  Map<String, String> ofVariables() {
    Map<String, String> types = new LinkedHashMap<>();
    types.put("nodes", "Str -> " + of(Schema.NODE));
    types.put("shared", of(Schema.CHECKPOINT));
    types.put(
        "step",
        option(
            "{ node: Str, op: Str, table: %s, numbers: (Str -> Int), given: %s, outcome: Str,"
                    .formatted(option("Str"), option(of(Schema.GIVEN_CHECKPOINT)))
                + " guard: Str, breaches: Set(Str), broken: Set(Str) }"));
    return types;
  }

  private String of(Sort sort) {
    if (sort instanceof Sort.Maybe maybe) {
      return option(of(maybe.record()));
    } else if (sort instanceof RecordSort record) {
      return record.fields().stream()
          .filter(field -> field.isIn(Field.Outside.ITF))
          .map(field -> field.name() + ": " + of(field.sort()))
          .collect(joining(", ", "{ ", " }"));
    } else if (sort instanceof Sort.PerTable tables) {
      return "(Str -> " + of(tables.cell()) + ")";
    } else if (sort instanceof Sort.ListOf list) {
      return "Seq(" + of(list.element()) + ")";
    } else if (sort instanceof Sort.Plain plain) {
      return switch (plain) {
        case FLAG -> "Bool";
        case NAME -> "Str";
        case ROWS -> "Set(Int)";
        case COUNT, EPOCH, ENTRY_EPOCH, TS, ID, SEQUENCE -> "Int";
      };
    }
    return "Str";
  }

  private String option(String type) {
    return "(None(" + unit + ") | Some(" + type + "))";
  }
}

package dev.epochal.slicing;

import static java.util.Objects.requireNonNull;

import dev.epochal.history.RecordSort;
import dev.epochal.history.Sort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the engine's records from a sliced world's {@link PlainValues}.
 *
 * @param node the number of the node whose state is built
 * @param tables the tables to include
 * @param publishing the table of the node's half-done publish
 */
record StateBuilder(int node, List<TableState> tables, String publishing) {
  /** Builds a value. {@code table} is the table in whose cell it lies, if it lies in one. */
  @Nullable Object build(Sort sort, Object value, @Nullable TableState table) {
    if (sort instanceof Sort.Plain plain) {
      return switch (plain) {
        case FLAG, COUNT -> value;
        case NAME -> publishing;
        case ROWS -> requireNonNull(table).rows((Set<?>) value);
        case EPOCH, ENTRY_EPOCH, TS, ID, SEQUENCE ->
            table != null && value instanceof TypedNumber index
                ? table.number(index)
                : TypedNumber.valueOf(value);
      };
    } else if (sort instanceof Sort.Word word) {
      return word.constants().get((String) value);
    } else if (sort instanceof Sort.Maybe maybe) {
      return value.equals(PlainValues.NIL) ? null : build(maybe.record(), value, table);
    } else if (sort instanceof Sort.ListOf list) {
      return ((List<?>) value).stream().map(each -> build(list.element(), each, table)).toList();
    } else if (value instanceof PerTableField field) {
      return cells(field);
    }
    return ((RecordSort) sort)
        .build(field -> build(field.sort(), PlainValues.field(value, field.name()), table));
  }

  private Map<String, @Nullable Object> cells(PerTableField field) {
    Map<String, @Nullable Object> cells = new HashMap<>();
    for (TableState table : tables) {
      Object cell = table.cell(node, field);
      if (!cell.equals(field.blank)) {
        cells.put(table.name, build(field.cell, cell, table));
      }
    }
    return cells;
  }
}

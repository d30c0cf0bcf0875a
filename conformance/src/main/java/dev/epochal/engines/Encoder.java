package dev.epochal.engines;

import dev.epochal.engine.Call;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Move;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes calls as the spec's values. */
record Encoder(Numbering numbers) {
  private static final List<Object> NIL = List.of();
  private static final int ABSENT = -1;

  Map<String, Object> call(Move move, long id) {
    Call call = move.call();
    Map<String, Object> record = new HashMap<>(Map.of("op", move.op(), "id", Math.toIntExact(id)));
    if (call.table() != null) {
      record.put("table", numbers.table(call.table()));
    }
    switch (call.op()) {
      case WRITE -> record.put("ts", numbers.rank(call.value()));
      case PUBLISH, PUBLISH_BEGIN -> record.put("epoch", numbers.rank(call.value()));
      case SET -> {
        record.put("stableEpoch", mark(call.marks().stableEpoch()));
        record.put("stableTs", mark(call.marks().stableTs()));
        record.put("stepDownTs", mark(call.marks().stepDownTs()));
        record.put("stepDownEpoch", mark(call.marks().stepDownEpoch()));
      }
      default -> {}
    }
    return record;
  }

  Object given(Move move) {
    Move.Given given = move.given();
    return given == null
        ? NIL
        : Map.of(
            "older",
            given.older(),
            "ts",
            numbers.rank(given.ts()),
            "epoch",
            numbers.rank(given.epoch()),
            "tables",
            numbers.tables().stream().map(table -> stored(given.tables().get(table))).toList());
  }

  private Object stored(@Nullable StoredTable table) {
    return table == null
        ? NIL
        : Map.of(
            "id",
            Math.toIntExact(table.id()),
            "rows",
            table.rows().stream().map(numbers::rank).collect(Collectors.toSet()));
  }

  private int mark(OptionalLong value) {
    return value.isPresent() ? numbers.rank(value.getAsLong()) : ABSENT;
  }
}

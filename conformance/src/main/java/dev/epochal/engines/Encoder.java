package dev.epochal.engines;

import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Converts calls to the records that the spec takes. */
public record Encoder(Numbering numbers) {
  private static final List<Object> NIL = List.of();
  private static final int ABSENT = -1;

  /**
   * A call as the record that State.tla describes. The caller says how the spec represents its
   * table and its numbers.
   */
  public static Map<String, Object> call(
      Call call, int id, int table, BiFunction<Argument, Long, Object> number) {
    // The spec's client has an op for a deferred pickup, where the Java engine has an option.
    Op op = call.op() == Op.PICKUP_DEFER ? call.op() : call.op().plain();
    String option = op == call.op() ? "" : Words.lower(call.op().option().name());
    Map<String, Object> record =
        new HashMap<>(
            Map.of("op", Calls.of(op).name(), "option", option, "id", id, "supplied", false));
    if (call.table() != null) {
      record.put("table", table);
    }
    Calls.of(call.op()).arguments().forEach(argument -> record.put(argument.field(), ABSENT));
    Argument.givenIn(call)
        .forEach((argument, value) -> record.put(argument.field(), number.apply(argument, value)));
    return record;
  }

  public Map<String, Object> call(Move move, long id) {
    String table = move.call().table();
    int number = table == null ? 0 : numbers.table(table);
    return call(move.call(), Math.toIntExact(id), number, (argument, value) -> numbers.rank(value));
  }

  Object given(Move move) {
    Move.Given given = move.given();
    if (given == null) {
      return NIL;
    }
    int ts = numbers.rank(given.ts());
    int epoch = numbers.rank(given.epoch());
    List<?> tables =
        numbers.tables().stream().map(name -> stored(given.tables().get(name))).toList();
    return Map.of("older", given.older(), "ts", ts, "epoch", epoch, "tables", tables);
  }

  private Object stored(@Nullable StoredTable table) {
    if (table == null) {
      return NIL;
    }
    Set<Integer> rows = table.rows().stream().map(numbers::rank).collect(toSet());
    return Map.of("id", Math.toIntExact(table.id()), "rows", rows);
  }
}

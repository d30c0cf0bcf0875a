package dev.epochal.driver;

import static dev.epochal.driver.JsonLines.text;
import static dev.epochal.driver.JsonLines.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Move;
import dev.epochal.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What a driver is asked, in both directions. */
final class Requests {
  static final int PROTOCOL = 1;
  static final String HELLO = "hello";
  static final String RESET = "reset";

  /** Every call's name on the wire. */
  static final List<String> OPS = Stream.of(Op.values()).map(op -> Words.lower(op.name())).toList();

  private static final List<String> MARKS =
      List.of("stable_epoch", "stable_ts", "step_down_ts", "step_down_epoch");

  private Requests() {}

  static ObjectNode named(String op) {
    return JsonLines.object().put("op", op);
  }

  static ObjectNode of(Move move) {
    Call call = move.call();
    ObjectNode request = named(move.op()).put("node", move.node());
    if (call.table() != null) {
      request.put("table", call.table());
    }
    valueName(call.op()).ifPresent(name -> request.put(name, unsigned(call.value())));
    Marks marks = call.marks();
    List<OptionalLong> values =
        List.of(marks.stableEpoch(), marks.stableTs(), marks.stepDownTs(), marks.stepDownEpoch());
    for (int i = 0; i < MARKS.size(); i++) {
      String name = MARKS.get(i);
      values.get(i).ifPresent(value -> request.put(name, unsigned(value)));
    }
    Move.Given given = move.given();
    if (given != null) {
      request
          .putObject("given")
          .put("older", given.older())
          .put("ts", unsigned(given.ts()))
          .put("epoch", unsigned(given.epoch()))
          .set("tables", Replies.stored(given.tables()));
    }
    return request;
  }

  static Move move(JsonNode request) {
    String name = text(request.path("op"), "op");
    if (!OPS.contains(name)) {
      throw new Malformed("there is no call " + JsonLines.shown(name));
    }
    Op op = Op.valueOf(name.toUpperCase(Locale.ROOT));
    boolean onTable = op == Op.CREATE || op == Op.DROP || valueName(op).isPresent();
    List<OptionalLong> marks = MARKS.stream().map(mark -> mark(request, mark)).toList();
    Call call =
        new Call(
            op,
            onTable ? text(request.path("table"), "table") : null,
            valueName(op).map(value -> unsigned(request.path(value), value)).orElse(0L),
            op == Op.SET
                ? new Marks(marks.get(0), marks.get(1), marks.get(2), marks.get(3))
                : Marks.EMPTY);
    boolean supplied = (op == Op.PICKUP || op == Op.PICKUP_BEGIN) && request.has("given");
    return new Move(
        text(request.path("node"), "node"), call, supplied ? given(request.path("given")) : null);
  }

  private static Optional<String> valueName(Op op) {
    return switch (op) {
      case WRITE -> Optional.of("ts");
      case PUBLISH, PUBLISH_BEGIN -> Optional.of("epoch");
      default -> Optional.empty();
    };
  }

  private static OptionalLong mark(JsonNode request, String name) {
    return request.has(name)
        ? OptionalLong.of(unsigned(request.path(name), name))
        : OptionalLong.empty();
  }

  private static Move.Given given(JsonNode given) {
    Map<String, StoredTable> tables = new LinkedHashMap<>();
    JsonLines.object(given.path("tables"), "given.tables")
        .forEachEntry(
            (name, table) ->
                tables.put(
                    name,
                    new StoredTable(
                        unsigned(table.path("id"), "given.tables.id"),
                        JsonLines.rows(table.path("rows"), "given.tables.rows"))));
    return new Move.Given(
        JsonLines.flag(given.path("older"), "given.older"),
        unsigned(given.path("ts"), "given.ts"),
        unsigned(given.path("epoch"), "given.epoch"),
        tables);
  }
}

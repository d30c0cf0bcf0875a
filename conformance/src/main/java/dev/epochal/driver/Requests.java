package dev.epochal.driver;

import static dev.epochal.driver.JsonValues.text;
import static dev.epochal.driver.JsonValues.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Schema;
import dev.epochal.history.Signature;
import dev.epochal.support.MalformedLine;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** Converts between moves and the requests of the driver protocol. */
final class Requests {
  static final int PROTOCOL = 1;
  static final String HELLO = "hello";
  static final String RESET = "reset";

  private Requests() {}

  static ObjectNode named(String op) {
    return JsonValues.object().put("op", op);
  }

  static ObjectNode of(Move move) {
    Call call = move.call();
    ObjectNode request = named(move.op()).put("node", move.node());
    if (call.table() != null) {
      request.put("table", call.table());
    }
    Argument.givenIn(call)
        .forEach((argument, value) -> request.put(argument.word(), unsigned(value)));
    Move.Given given = move.given();
    if (given != null) {
      request.set("given", Replies.json(Schema.GIVEN_CHECKPOINT, given));
    }
    return request;
  }

  static Move move(JsonNode request) {
    String name = text(request.path("op"), "op");
    if (!Calls.NAMES.contains(name)) {
      throw new MalformedLine("there is no call " + JsonValues.shown(name));
    }
    Signature signature = Calls.named(name);
    Call call =
        signature.call(
            () -> text(request.path("table"), "table"), argument -> value(request, argument));
    boolean supplied = signature.subject() == Signature.Subject.GIVEN && request.has("given");
    return new Move(
        text(request.path("node"), "node"), call, supplied ? given(request.path("given")) : null);
  }

  private static OptionalLong value(JsonNode request, Argument argument) {
    String name = argument.word();
    return argument.isMark() && !request.has(name)
        ? OptionalLong.empty()
        : OptionalLong.of(unsigned(request.path(name), name));
  }

  private static Move.Given given(JsonNode given) {
    Map<String, StoredTable> tables = new LinkedHashMap<>();
    JsonValues.object(given.path("tables"), "given.tables")
        .forEachEntry(
            (name, table) ->
                tables.put(
                    name,
                    new StoredTable(
                        unsigned(table.path("id"), "given.tables.id"),
                        JsonValues.rows(table.path("rows"), "given.tables.rows"))));
    return new Move.Given(
        JsonValues.flag(given.path("older"), "given.older"),
        unsigned(given.path("ts"), "given.ts"),
        unsigned(given.path("epoch"), "given.epoch"),
        tables);
  }
}

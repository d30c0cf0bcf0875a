package dev.epochal.maintain.stress;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Op;
import dev.epochal.engine.Step;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Observation;
import java.util.Map;

/** Writes the Java engine's steps as lines of a log. */
public final class LogWriter {
  private LogWriter() {}

  /** The line for a step: its call and outcome, any new id, and any checkpoint written or read. */
  public static ObjectNode line(String node, Step step) {
    Call call = step.call();
    ObjectNode line = JsonNodeFactory.instance.objectNode();
    line.put("node", node).put("call", Calls.of(call.op()).name());
    if (call.table() != null) {
      line.put("table", call.table());
    }
    Argument.givenIn(call).forEach((argument, value) -> put(line, argument.word(), value));
    line.put("outcome", Observation.spell(step.outcome().kind()));
    if (!step.outcome().isOk()) {
      return line.put("guard", step.outcome().guard());
    }
    if (call.op() == Op.CREATE && !step.ids().isEmpty()) {
      ObjectNode table = line.putObject("state").putObject("tables").putObject(call.table());
      put(table.putObject("stable"), "id", step.ids().get(0));
    } else if (step.read() != null && call.op() != Op.STEP_UP) {
      put(line.putObject("shared"), "seq", step.read().sequence());
    } else if (step.written() != null) {
      checkpoint(line.putObject("shared"), step.written());
    }
    return line;
  }

  private static void checkpoint(ObjectNode json, Checkpoint checkpoint) {
    put(json, "seq", checkpoint.sequence());
    put(json, "ts", checkpoint.ts());
    put(json, "epoch", checkpoint.epoch());
    ObjectNode tables = json.put("complete", true).putObject("tables");
    for (Map.Entry<String, StoredTable> stored : checkpoint.tables().entrySet()) {
      ObjectNode table = tables.putObject(stored.getKey());
      put(table, "id", stored.getValue().id());
      ArrayNode rows = table.putArray("rows");
      stored.getValue().rows().forEach(row -> rows.add(Long.toUnsignedString(row)));
    }
  }

  private static void put(ObjectNode json, String field, long value) {
    json.put(field, Long.toUnsignedString(value));
  }
}

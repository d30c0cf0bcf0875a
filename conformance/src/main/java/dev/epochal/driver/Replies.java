package dev.epochal.driver;

import static dev.epochal.driver.JsonLines.object;
import static dev.epochal.driver.JsonLines.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Observation;
import dev.epochal.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** An observation as the reply of a driver that shows every field. */
final class Replies {
  private Replies() {}

  static ObjectNode of(Observation observed) {
    ObjectNode reply = object().put("outcome", Observation.spell(observed.outcome()));
    if (!observed.guard().isEmpty()) {
      reply.put("guard", observed.guard());
    }
    reply.set("node", observed.node() == null ? null : node(observed.node()));
    return reply.set("shared", checkpoint(observed.shared()));
  }

  static ObjectNode stored(Map<String, StoredTable> tables) {
    return byTable(
        tables, table -> object().put("id", unsigned(table.id())).set("rows", rows(table.rows())));
  }

  private static ObjectNode node(NodeState node) {
    ObjectNode json =
        object()
            .put("role", Words.lower(node.role().name()))
            .put("stableEpoch", unsigned(node.stableEpoch()))
            .put("stableTs", unsigned(node.stableTs()))
            .put("durableTs", unsigned(node.durableTs()))
            .put("stepDownTs", unsigned(node.stepDownTs()))
            .put("stepDownEpoch", unsigned(node.stepDownEpoch()))
            .put("modified", node.modified());
    json.set("last", checkpoint(node.last()));
    json.set("tables", byTable(node.tables(), Replies::table));
    json.set("queue", byTable(node.queue(), Replies::entries));
    Checkpointing begun = node.checkpointing();
    if (begun != null) {
      ObjectNode half = json.putObject("checkpointing");
      half.put("ts", unsigned(begun.ts())).put("epoch", unsigned(begun.epoch()));
      half.set("queued", byTable(begun.queued(), json::numberNode));
      half.set("written", stored(begun.written()));
    }
    PickingUp pickup = node.pickingUp();
    if (pickup != null) {
      json.putObject("pickingUp")
          .put("holdsDone", pickup.holdsDone())
          .set("checkpoint", checkpoint(pickup.checkpoint()));
    }
    Publishing publish = node.publishing();
    if (publish != null) {
      json.putObject("publishing")
          .put("table", publish.table())
          .put("epoch", unsigned(publish.epoch()))
          .put("floor", unsigned(publish.floor()));
    }
    return json;
  }

  private static JsonNode table(Table table) {
    ObjectNode json = object().set("ingest", rows(table.ingest()));
    Part part = table.stable();
    if (part != null) {
      ObjectNode stable = json.putObject("stable").put("id", unsigned(part.id()));
      stable.set("saved", rows(part.saved()));
      stable.set("unsaved", rows(part.unsaved()));
      stable.put("held", part.held()).put("createEpoch", unsigned(part.createEpoch()));
    }
    return json;
  }

  private static JsonNode entries(List<Entry> entries) {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    for (Entry entry : entries) {
      json.addObject()
          .put("kind", entry.kind().name())
          .put("epoch", unsigned(entry.epoch()))
          .put("id", unsigned(entry.id()))
          .put("inWindow", entry.inWindow())
          .put("beforeEpochs", entry.beforeEpochs());
    }
    return json;
  }

  private static JsonNode checkpoint(Checkpoint checkpoint) {
    return object()
        .put("seq", unsigned(checkpoint.sequence()))
        .put("ts", unsigned(checkpoint.ts()))
        .put("epoch", unsigned(checkpoint.epoch()))
        .set("tables", stored(checkpoint.tables()));
  }

  private static JsonNode rows(Set<Long> rows) {
    ArrayNode json = JsonNodeFactory.instance.arrayNode();
    rows.stream().sorted(Long::compareUnsigned).forEach(row -> json.add(unsigned(row)));
    return json;
  }

  private static <T> ObjectNode byTable(Map<String, T> values, Function<T, JsonNode> write) {
    ObjectNode json = object();
    new TreeMap<>(values).forEach((name, value) -> json.set(name, write.apply(value)));
    return json;
  }
}

package dev.epochal.driver;

import static dev.epochal.driver.JsonLines.isNothing;
import static dev.epochal.driver.JsonLines.object;
import static dev.epochal.driver.JsonLines.text;
import static dev.epochal.driver.JsonLines.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Fields;
import dev.epochal.history.Observation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of a reply that a driver said it shows, as text under the names of {@link Fields}. */
final class Reading {
  /** An id in a reply. Ids are compared within one table name only. */
  record Id(String table, long value) {}

  /** Every field, with each sequence number as its rank among those in the reply. */
  final Map<String, String> fields = new LinkedHashMap<>();

  /** The fields that hold an id other than none. */
  final Map<String, Id> ids = new LinkedHashMap<>();

  private final Map<String, Long> sequences = new HashMap<>();

  Reading(JsonNode reply, Abilities abilities) {
    fields.put("outcome", Observation.spell(outcome(reply)));
    if (abilities.showsGuard) {
      JsonNode guard = reply.path("guard");
      String name = isNothing(guard) ? "" : text(guard, "guard");
      fields.put("guard", name.isEmpty() ? "none" : name);
    }
    if (!abilities.node.isEmpty()) {
      JsonNode node = reply.path("node");
      fields.put("role", isNothing(node) ? "closed" : "open");
      if (!isNothing(node)) {
        parts(abilities.node, object(node, "node"), "", "");
      }
    }
    parts(abilities.shared, reply, "", "");
    sequences.forEach((field, sequence) -> fields.put(field, Long.toString(rank(sequence))));
  }

  static Outcome.Kind outcome(JsonNode reply) {
    return Observation.outcomeNamed(text(reply.path("outcome"), "outcome"))
        .orElseThrow(
            () -> new Malformed("outcome must be ok, EINVAL, ENOENT, EBUSY, panic or blocked"));
  }

  private long rank(long sequence) {
    return sequences.values().stream()
        .filter(other -> other != 0 && Epochs.atOrBelow(other, sequence))
        .distinct()
        .count();
  }

  private void parts(List<Shape> shapes, JsonNode json, String prefix, String table) {
    shapes.forEach(shape -> read(shape, json.path(shape.name()), prefix + shape.name(), table));
  }

  private void read(Shape shape, JsonNode json, String field, String table) {
    switch (shape.kind()) {
      case WORD -> fields.put(field, text(json, field));
      case FLAG -> fields.put(field, Boolean.toString(JsonLines.flag(json, field)));
      case NUMBER -> fields.put(field, Epochs.format(unsigned(json, field)));
      case ROWS -> fields.put(field, Fields.rows(JsonLines.rows(json, field)));
      case ENTRY_EPOCH -> fields.put(field, Fields.number(unsigned(json, field)));
      case ID -> {
        long id = unsigned(json, field);
        fields.put(field, Epochs.format(id));
        if (id != Entry.NO_ID) {
          ids.put(field, new Id(table, id));
        }
      }
      case SEQUENCE -> sequences.put(field, unsigned(json, field));
      case RECORD -> parts(shape.parts(), object(json, field), field + ".", table);
      case OPTIONAL -> {
        if (!isNothing(json)) {
          present(shape, json, field, table);
        }
      }
      case TABLES, QUEUES, COUNTS ->
          object(json, field)
              .forEachEntry((name, value) -> table(shape, value, field + "[" + name + "]", name));
    }
  }

  private void table(Shape shape, JsonNode json, String field, String table) {
    switch (shape.kind()) {
      case COUNTS -> fields.put(field, Long.toUnsignedString(unsigned(json, field)));
      case QUEUES -> {
        List<JsonNode> entries = JsonLines.items(json, field).toList();
        for (int i = 0; i < entries.size(); i++) {
          present(shape, entries.get(i), field + "[" + (i + 1) + "]", table);
        }
      }
      default -> present(shape, json, field, table);
    }
  }

  private void present(Shape shape, JsonNode json, String field, String table) {
    fields.put(field, Fields.PRESENT);
    parts(shape.parts(), object(json, field), field + ".", table);
  }
}

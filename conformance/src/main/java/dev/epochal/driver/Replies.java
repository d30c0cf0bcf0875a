package dev.epochal.driver;

import static dev.epochal.driver.JsonValues.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.history.Field;
import dev.epochal.history.Fields;
import dev.epochal.history.Observation;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes an observation as a driver's reply, with every field. */
final class Replies {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private Replies() {}

  static ObjectNode of(Observation observed) {
    ObjectNode reply = JSON.objectNode().put("outcome", Observation.spell(observed.outcome()));
    if (!observed.guard().isEmpty()) {
      reply.put("guard", observed.guard());
    }
    reply.set("node", observed.node() == null ? null : json(Schema.NODE, observed.node()));
    return reply.set("shared", json(Schema.CHECKPOINT, observed.shared()));
  }

  static JsonNode json(Sort sort, Object value) {
    if (sort instanceof RecordSort record) {
      return record(record, value);
    } else if (sort instanceof Sort.Maybe maybe) {
      return record(maybe.record(), value);
    } else if (sort instanceof Sort.PerTable tables) {
      ObjectNode json = JSON.objectNode();
      new TreeMap<>((Map<?, ?>) value)
          .forEach((name, cell) -> json.set((String) name, json(tables.cell(), cell)));
      return json;
    } else if (sort instanceof Sort.ListOf list) {
      return JSON.arrayNode()
          .addAll(((List<?>) value).stream().map(each -> json(list.element(), each)).toList());
    } else if (value instanceof Set<?> rows) {
      return JSON.arrayNode()
          .addAll(
              rows.stream()
                  .map(Long.class::cast)
                  .sorted(Long::compareUnsigned)
                  .map(row -> json(Sort.Plain.TS, row))
                  .toList());
    } else if (value instanceof Number number) {
      return JSON.numberNode(unsigned(number.longValue()));
    }
    return value instanceof Boolean flag
        ? JSON.booleanNode(flag)
        : JSON.textNode(Fields.text(sort, value));
  }

  private static JsonNode record(RecordSort record, Object value) {
    ObjectNode json = JSON.objectNode();
    for (Field field : record.fields()) {
      Object inner = record.get(value, field);
      if (inner != null) {
        json.set(field.name(), json(field.sort(), inner));
      }
    }
    return json;
  }
}

package dev.epochal.driver;

import static dev.epochal.driver.JsonValues.isNothing;
import static dev.epochal.driver.JsonValues.object;
import static dev.epochal.driver.JsonValues.text;
import static dev.epochal.driver.JsonValues.unsigned;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.history.Field;
import dev.epochal.history.Fields;
import dev.epochal.history.Observation;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.support.MalformedLine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The fields of a reply that its driver shows, as text and under the names of {@link Fields}. */
final class ReplyFields {
  /** An id in a reply. It is only ever compared with ids of the same table name. */
  record Id(String field, String table, long value) {}

  /**
   * The position of a value in a reply.
   *
   * @param field its full name, such as {@code queue[t][1].id}
   * @param path that name without the brackets, such as {@code queue.id}
   * @param table the table that it belongs to, or the empty string
   */
  private record Place(String field, String path, String table) {
    Place inner(String name) {
      String dot = field.isEmpty() ? "" : ".";
      return new Place(field + dot + name, path + dot + name, table);
    }

    Place at(Object index, String table) {
      return new Place(field + "[" + index + "]", path, table);
    }
  }

  /** The value of every field. A sequence number is replaced by its rank in the reply. */
  final Map<String, String> fields = new LinkedHashMap<>();

  /** The ids in the reply, by field. Fields that have no id are left out. */
  final Map<String, Id> ids = new LinkedHashMap<>();

  private final Map<String, Long> sequences = new HashMap<>();
  private final Capabilities capabilities;

  ReplyFields(JsonNode reply, Capabilities capabilities) {
    this.capabilities = capabilities;
    fields.put("outcome", outcome(reply));
    if (capabilities.shows("guard")) {
      JsonNode guard = reply.path("guard");
      String name = isNothing(guard) ? "" : text(guard, "guard");
      fields.put("guard", name.isEmpty() ? "none" : name);
    }
    if (Schema.NODE.fields().stream().anyMatch(field -> capabilities.shows(field.name()))) {
      JsonNode node = reply.path("node");
      fields.put("role", isNothing(node) ? "closed" : "open");
      if (!isNothing(node)) {
        read(Schema.NODE, object(node, "node"), new Place("", "", ""));
      }
    }
    if (capabilities.shows("shared")) {
      read(Schema.CHECKPOINT, reply.path("shared"), new Place("shared", "shared", ""));
    }
    sequences.forEach((field, sequence) -> fields.put(field, Long.toString(rank(sequence))));
  }

  /**
   * Reads a reply's outcome. An error code that the spec never gives is accepted, so that it is
   * reported as a mismatch and not as a protocol error.
   */
  static String outcome(JsonNode reply) {
    String word = text(reply.path("outcome"), "outcome");
    Optional<String> known = Observation.outcomeNamed(word).map(Observation::spell);
    if (known.isEmpty() && !word.matches("(E|WT_)[A-Z0-9_]{1,40}")) {
      throw new MalformedLine(
          "outcome must be ok, EINVAL, ENOENT, EBUSY, panic, blocked, or another code"
              + " such as ENOTSUP or WT_ROLLBACK");
    }
    return known.orElse(word);
  }

  private long rank(long sequence) {
    return sequences.values().stream()
        .filter(other -> other != 0 && Epochs.atOrBelow(other, sequence))
        .distinct()
        .count();
  }

  private void read(Sort sort, JsonNode json, Place place) {
    if (sort instanceof RecordSort record) {
      object(json, place.field);
      for (Field field : record.fields()) {
        Place inner = place.inner(field.name());
        if (capabilities.shows(inner.path)) {
          read(field.sort(), json.path(field.name()), inner);
        }
      }
    } else if (sort instanceof Sort.Maybe maybe) {
      if (!isNothing(json)) {
        present(maybe.record(), json, place);
      }
    } else if (sort instanceof Sort.PerTable tables) {
      object(json, place.field)
          .forEachEntry((name, cell) -> present(tables.cell(), cell, place.at(name, name)));
    } else if (sort instanceof Sort.ListOf list) {
      List<JsonNode> items = JsonValues.items(json, place.field).toList();
      for (int i = 0; i < items.size(); i++) {
        present(list.element(), items.get(i), place.at(i + 1, place.table));
      }
    } else if (sort == Sort.Plain.SEQUENCE) {
      sequences.put(place.field, unsigned(json, place.field));
    } else {
      Object value = value(sort, json, place.field);
      fields.put(place.field, value instanceof String word ? word : Fields.text(sort, value));
      if (sort == Sort.Plain.ID && !value.equals(Entry.NO_ID)) {
        ids.put(place.field, new Id(place.field, place.table, (Long) value));
      }
    }
  }

  /** Reads a value that may be absent. A record's presence is compared even if no field is. */
  private void present(Sort sort, JsonNode json, Place place) {
    if (sort instanceof RecordSort) {
      fields.put(place.field, Fields.PRESENT);
    }
    read(sort, json, place);
  }

  private static Object value(Sort sort, JsonNode json, String field) {
    return switch (sort instanceof Sort.Plain plain ? plain : Sort.Plain.NAME) {
      case NAME -> text(json, field);
      case FLAG -> JsonValues.flag(json, field);
      case ROWS -> JsonValues.rows(json, field);
      case COUNT -> Long.toUnsignedString(unsigned(json, field));
      case EPOCH, ENTRY_EPOCH, TS, ID, SEQUENCE -> unsigned(json, field);
    };
  }
}

package dev.epochal.history;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.Part;
import dev.epochal.engine.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Flattens a state into a text for each field, under its path, for comparing and showing. */
public final class Fields {
  /** The text of a field that exists, where nothing more about it is compared. */
  public static final String PRESENT = "present";

  /** The text of a field that does not exist. */
  public static final String ABSENT = "absent";

  /** A field in which two observations differ. */
  public record Difference(String field, String left, String right) {}

  private final Map<String, String> fields = new LinkedHashMap<>();
  private final LongUnaryOperator sequences;

  private Fields(Observation observation, LongUnaryOperator sequences) {
    this.sequences = sequences;
    fields.put("outcome", Observation.spell(observation.outcome()));
    fields.put("guard", observation.guard().isEmpty() ? "none" : observation.guard());
    fields.put("role", "closed");
    if (observation.node() != null) {
      add(Schema.NODE, observation.node(), "");
    }
    add(Schema.CHECKPOINT, observation.shared(), "shared");
  }

  /** The outcome, the guard, the node's fields, and the checkpoint's under {@code shared}. */
  public static Map<String, String> of(Observation observation) {
    return new Fields(observation, LongUnaryOperator.identity()).fields;
  }

  /** The fields that differ. Sequence numbers are shown and compared as ranks. */
  public static List<Difference> differences(Observation left, Observation right) {
    return differences(
        new Fields(left, left::rankOf).fields, new Fields(right, right::rankOf).fields);
  }

  public static List<Difference> differences(Map<String, String> left, Map<String, String> right) {
    // If the node is closed on one side only, its role says so, and its other fields add nothing.
    boolean oneClosed = "closed".equals(left.get("role")) != "closed".equals(right.get("role"));
    return Stream.concat(left.keySet().stream(), right.keySet().stream())
        .distinct()
        .filter(field -> !oneClosed || (left.containsKey(field) && right.containsKey(field)))
        .map(
            key ->
                new Difference(
                    key, left.getOrDefault(key, ABSENT), right.getOrDefault(key, ABSENT)))
        .filter(difference -> !difference.left().equals(difference.right()))
        .toList();
  }

  /** Spells an epoch, a timestamp or an id. */
  public static String number(long value) {
    return value == Epochs.UNPUBLISHED ? "unpublished" : Epochs.format(value);
  }

  /** Spells all of a table's rows: ingest, saved and unsaved. */
  public static String rows(Table table) {
    Set<Long> rows = new HashSet<>(table.ingest());
    Part part = table.stable();
    if (part != null) {
      rows.addAll(part.saved());
      rows.addAll(part.unsaved());
    }
    return rows(rows);
  }

  public static String rows(Set<Long> rows) {
    return rows.stream()
        .sorted(Long::compareUnsigned)
        .map(Long::toUnsignedString)
        .collect(joining(",", "{", "}"));
  }

  /** Spells a value that has no fields inside it. */
  public static String text(Sort sort, Object value) {
    if (sort instanceof Sort.Word word) {
      return word.spell(value);
    }
    return switch ((Sort.Plain) sort) {
      case FLAG, COUNT, NAME, SEQUENCE -> value.toString();
      case EPOCH, TS, ID -> Epochs.format((Long) value);
      case ENTRY_EPOCH -> number((Long) value);
      case ROWS -> rows(((Set<?>) value).stream().map(Long.class::cast).collect(toSet()));
    };
  }

  private void add(Sort sort, Object value, String path) {
    if (sort instanceof RecordSort record) {
      String prefix = path.isEmpty() ? "" : path + ".";
      record.forEach(value, (field, inner) -> add(field.sort(), inner, prefix + field.name()));
    } else if (sort instanceof Sort.Maybe maybe) {
      add(maybe.record(), value, path);
    } else if (sort instanceof Sort.PerTable tables) {
      new TreeMap<>((Map<?, ?>) value)
          .forEach((name, cell) -> add(tables.cell(), cell, path + "[" + name + "]"));
    } else if (sort instanceof Sort.ListOf list) {
      List<?> elements = (List<?>) value;
      for (int i = 0; i < elements.size(); i++) {
        add(list.element(), elements.get(i), path + "[" + (i + 1) + "]");
      }
    } else if (sort == Sort.Plain.SEQUENCE) {
      fields.put(path, text(sort, sequences.applyAsLong((Long) value)));
    } else {
      fields.put(path, text(sort, value));
    }
  }
}

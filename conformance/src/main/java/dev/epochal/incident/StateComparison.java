package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engines.World;
import dev.epochal.history.Field;
import dev.epochal.history.Fields;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.RecordedStep;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares the part of the state that a log's line shows with the spec's state after that call. */
record StateComparison(
    World world,
    Line line,
    NumberMapping numbers,
    Consumer<String> ignored,
    List<StateComparison.Difference> differences) {
  /**
   * A field in which the log and the spec differ.
   *
   * @param table the table that the field belongs to, or empty
   */
  record Difference(String field, String table, String spec, String log) {}

  /** A value of the spec. It is fetched with just the tables that the line is found to name. */
  private interface SpecValue {
    @Nullable Object with(Collection<String> tables);
  }

  /** The fields that differ. {@code ignored} is told of each field that the state does not have. */
  static List<Difference> of(
      World world, RecordedStep step, NumberMapping numbers, Consumer<String> ignored) {
    StateComparison all =
        new StateComparison(world, step.line(), numbers, ignored, new ArrayList<>());
    if (step.shared() != null) {
      all.record(Schema.CHECKPOINT, world::shared, step.shared(), "shared", "");
    }
    // A recorder may dump a node as it dies. The spec then has no state to compare that with.
    String node = step.move().node();
    if (step.state() != null && world.isOpen(node)) {
      all.record(Schema.NODE, tables -> world.node(node, tables), step.state(), "state", "");
    }
    return all.differences;
  }

  private void compare(Sort sort, @Nullable Object spec, JsonNode log, String path, String table) {
    if (sort instanceof Sort.ListOf list) {
      entries(list.element(), spec == null ? List.of() : (List<?>) spec, log, path, table);
    } else if (!sort.fields().isEmpty()) {
      record(sort, unused -> spec, log, path, table);
    } else if (sort instanceof Sort.Word word) {
      String spelt = word.spell(requireNonNull(spec));
      if (!Line.plain(line.text(log, path)).equals(Line.plain(spelt))) {
        check(path, table, spelt, log.asText());
      }
    } else if (spec instanceof Set<?> rows) {
      rows(rows, array(log, path), path, table);
    } else if (spec instanceof Long number) {
      long seen = line.unsigned(log, path);
      String allowed = numbers.allowed((Sort.Plain) sort, table, number, seen);
      check(path, table, allowed, Fields.number(seen));
    } else {
      check(path, table, requireNonNull(spec), line.flag(log, path));
    }
  }

  private void entries(Sort sort, List<?> spec, JsonNode log, String path, String table) {
    if (log.has("newest")) {
      Object newest = spec.isEmpty() ? null : spec.get(spec.size() - 1);
      compare(sort, newest, log.get("newest"), path + ".newest", table);
      return;
    }
    int size = array(log, path).size();
    check(path + ".length", table, spec.size(), size);
    for (int i = 0; size == spec.size() && i < size; i++) {
      compare(sort, spec.get(i), log.get(i), path + "[" + (i + 1) + "]", table);
    }
  }

  private void record(Sort sort, SpecValue value, JsonNode log, String path, String table) {
    if (!log.isObject() && !log.isNull() && !log.isBoolean()) {
      throw line.expected("an object, true, false or null", log, path);
    }
    Object spec = value.with(List.of());
    check(path, table, presence(spec != null), presence(log.isObject() || log.asBoolean()));
    if (spec == null || !log.isObject()) {
      return;
    }
    RecordSort record = sort instanceof Sort.Maybe maybe ? maybe.record() : (RecordSort) sort;
    Line.Unread unread = line.fields(log);
    Map.Entry<String, JsonNode> flag = unread.take("complete");
    boolean complete = flag != null && line.flag(flag.getValue(), path + ".complete");
    for (Field field : record.declared()) {
      Map.Entry<String, JsonNode> seen =
          field.isIn(Field.Outside.LOG) ? unread.take(field.name()) : null;
      if (seen == null) {
        continue;
      }
      String inner = path + "." + seen.getKey();
      SpecValue part = tables -> record.get(requireNonNull(value.with(tables)), field);
      if (field.sort() instanceof Sort.PerTable tables) {
        tables(tables.cell(), part, seen.getValue(), inner, complete);
      } else if (field.sort() instanceof RecordSort) {
        record(field.sort(), part, seen.getValue(), inner, table);
      } else {
        compare(field.sort(), record.get(spec, field), seen.getValue(), inner, table);
      }
    }
    unread.ignoreTheRest(name -> ignored.accept(path.replaceAll("(?s)\\[.*]", "[]") + "." + name));
  }

  private void tables(Sort cell, SpecValue value, JsonNode log, String path, boolean complete) {
    if (!log.isObject() && !log.isNull()) {
      throw line.expected("an object with a field for each table", log, path);
    }
    // Null says that there are no tables, so it is as complete as an empty list marked complete.
    boolean all = complete || log.isNull();
    List<String> named = log.properties().stream().map(Map.Entry::getKey).toList();
    Collection<String> wanted = all ? world.tables() : named;
    Map<?, ?> spec = (Map<?, ?>) requireNonNull(value.with(wanted));
    for (String table : named) {
      compare(cell, spec.get(table), log.get(table), path + "[" + table + "]", table);
    }
    for (String table : wanted) {
      if (!log.has(table) && spec.containsKey(table)) {
        check(path + "[" + table + "]", table, Fields.PRESENT, Fields.ABSENT);
      }
    }
  }

  private void rows(Set<?> spec, JsonNode log, String path, String table) {
    Set<Long> seen = new HashSet<>();
    log.forEach(row -> seen.add(line.unsigned(row, path)));
    if (!seen.equals(spec)) {
      check(path, table, Fields.text(Sort.Plain.ROWS, spec), Fields.rows(seen));
    }
  }

  private JsonNode array(JsonNode log, String path) {
    if (!log.isArray() && !log.isNull()) {
      throw line.expected("an array", log, path);
    }
    return log;
  }

  private static String presence(boolean exists) {
    return exists ? Fields.PRESENT : Fields.ABSENT;
  }

  private void check(String path, String table, Object spec, Object log) {
    if (!spec.equals(log)) {
      differences.add(new Difference(path, table, spec.toString(), log.toString()));
    }
  }
}

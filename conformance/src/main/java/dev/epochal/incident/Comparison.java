package dev.epochal.incident;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.history.Fields;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Layout.Ordered;
import dev.epochal.incident.Layout.Plain;
import dev.epochal.incident.Layout.Sequence;
import dev.epochal.incident.Layout.SetOf;
import dev.epochal.incident.Layout.Struct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compares the part of the state that a line shows with the spec's, after the line's call. */
final class Comparison {

  /**
   * A field in which they differ.
   *
   * @param table the table that it belongs to, or nothing
   */
  record Difference(String field, String table, String spec, String log) {}

  private final World world;
  private final Recorded step;
  private final Line line;
  private final Aliases aliases;
  private final Consumer<String> ignored;
  private final List<Difference> differences = new ArrayList<>();

  private Comparison(World world, Recorded step, Aliases aliases, Consumer<String> ignored) {
    this.world = world;
    this.step = step;
    this.line = step.line();
    this.aliases = aliases;
    this.ignored = ignored;
  }

  static List<Difference> of(
      World world, Recorded step, Aliases aliases, Consumer<String> ignored) {
    if (step.state() == null && step.shared() == null) {
      return List.of();
    }
    Comparison all = new Comparison(world, step, aliases, ignored);
    Object frame = world.frame(step.move().node());
    if (step.shared() != null) {
      all.compare(Layouts.SHARED, Trees.field(frame, "shared"), step.shared(), "shared", "");
    }
    // A recorder may well dump a node as it dies, when the spec has none.
    if (step.state() != null && world.isOpen(step.move().node())) {
      all.compare(Layouts.NODE, Trees.field(frame, "node"), step.state(), "state", "");
    }
    return all.differences;
  }

  private void compare(Layout layout, Object spec, JsonNode log, String path, String table) {
    if (layout instanceof Struct struct) {
      record(struct, spec, log, path, table);
    } else if (layout instanceof Sequence sequence && log.has("newest")) {
      List<?> entries = (List<?>) spec;
      Object newest = entries.isEmpty() ? Trees.NIL : entries.get(entries.size() - 1);
      compare(sequence.element(), newest, log.get("newest"), path + ".newest", table);
    } else if (layout instanceof Sequence sequence) {
      List<?> entries = (List<?>) spec;
      int size = array(log, path).size();
      check(path + ".length", table, entries.size(), size);
      for (int i = 0; size == entries.size() && i < size; i++) {
        compare(sequence.element(), entries.get(i), log.get(i), path + "[" + (i + 1) + "]", table);
      }
    } else if (layout instanceof SetOf) {
      rows((Set<?>) spec, array(log, path), path, table);
    } else if (layout instanceof Ordered ordered) {
      number(ordered.space(), Num.valueOf(spec), log, path, table);
    } else if (layout == Plain.FLAG) {
      check(path, table, spec, line.flag(log, path));
    } else if (!Line.plain(line.text(log, path)).equals(Line.plain(spec.toString()))) {
      check(path, table, spec, log.asText());
    }
  }

  private void record(Struct struct, Object spec, JsonNode log, String path, String table) {
    if (!log.isObject() && !log.isNull() && !log.isBoolean()) {
      throw line.expected("an object, true, false or null", log, path);
    }
    boolean exists = !spec.equals(Trees.NIL);
    check(path, table, presence(exists), presence(log.isObject() || log.asBoolean()));
    if (!exists || !log.isObject()) {
      return;
    }
    Map<String, Map.Entry<String, JsonNode>> given = line.fields(log);
    Map.Entry<String, JsonNode> flag = given.remove("complete");
    boolean complete = flag != null && line.flag(flag.getValue(), path + ".complete");
    for (Map.Entry<String, Layout> field : struct.fields().entrySet()) {
      String name = field.getKey();
      Map.Entry<String, JsonNode> seen =
          struct.unlogged().contains(name) ? null : given.remove(Line.plain(name));
      if (seen == null) {
        continue;
      }
      String inner = path + "." + seen.getKey();
      if (field.getValue() instanceof ByTable byTable) {
        tables(byTable, seen.getValue(), inner, complete);
      } else {
        compare(field.getValue(), Trees.field(spec, name), seen.getValue(), inner, table);
      }
    }
    Set<String> present = given.isEmpty() ? Set.of() : line.fields(log).keySet();
    for (Map.Entry<String, JsonNode> unknown : given.values()) {
      line.refuseNearMiss(
          unknown.getKey(),
          Stream.concat(struct.fields().keySet().stream(), Stream.of("complete"))
              .filter(
                  name -> !struct.unlogged().contains(name) && !present.contains(Line.plain(name)))
              .toList());
    }
    given
        .values()
        .forEach(f -> ignored.accept(path.replaceAll("(?s)\\[.*]", "[]") + "." + f.getKey()));
  }

  private void tables(ByTable field, JsonNode log, String path, boolean complete) {
    if (!log.isObject() && !log.isNull()) {
      throw line.expected("an object with a field for each table", log, path);
    }
    String node = step.move().node();
    for (Map.Entry<String, JsonNode> seen : log.properties()) {
      String table = seen.getKey();
      Object cell = world.cell(node, field, table);
      compare(field.cell(), cell, seen.getValue(), path + "[" + table + "]", table);
    }
    // Null says that there are none, and so leaves nothing unsaid.
    for (String table : complete || log.isNull() ? world.tables() : List.<String>of()) {
      if (!log.has(table)) {
        boolean exists = !world.cell(node, field, table).equals(field.blank());
        check(path + "[" + table + "]", table, presence(exists), presence(false));
      }
    }
  }

  private void rows(Set<?> spec, JsonNode log, String path, String table) {
    Set<Long> seen = new HashSet<>();
    log.forEach(row -> seen.add(line.unsigned(row, path)));
    Set<Long> rows = new HashSet<>();
    for (Object member : spec) {
      rows.addAll(member instanceof World.Rows run ? run.list() : Set.of(Num.valueOf(member)));
    }
    if (!rows.equals(seen)) {
      check(path, table, Fields.rows(rows), Fields.rows(seen));
    }
  }

  private void number(Num.Space space, long spec, JsonNode log, String path, String table) {
    long seen = line.unsigned(log, path);
    String allowed =
        switch (space) {
          case EPOCH, TS -> aliases.value(space, spec, seen);
          case ID -> aliases.id(table, spec, seen);
          case SEQ -> aliases.seq(spec, seen);
        };
    check(path, table, allowed, Fields.number(seen));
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

package dev.epochal.incident;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.incident.Layout.ByTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether the Java engine has what the spec has, in every field of the {@link Schema}.
 *
 * @param only the tables to look at, or null for all
 * @param rows how many of each run of rows to look for, beside its last. All are counted
 */
record Agreement(SlicedWorld world, String node, @Nullable List<String> only, long rows) {

  boolean holdsOf(@Nullable NodeState state, Checkpoint shared) {
    Object frame = world.frame(node);
    return same(Schema.NODE, Trees.field(frame, "node"), state)
        && same(Schema.CHECKPOINT, Trees.field(frame, "shared"), shared);
  }

  private boolean same(Sort sort, Object spec, @Nullable Object engine) {
    if (engine == null || spec.equals(Trees.NIL)) {
      return engine == null && spec.equals(Trees.NIL);
    } else if (sort instanceof RecordSort record) {
      return record.fields().stream()
          .allMatch(
              field ->
                  same(field.sort(), Trees.field(spec, field.name()), record.get(engine, field)));
    } else if (sort instanceof Sort.Maybe maybe) {
      return same(maybe.record(), spec, engine);
    } else if (sort instanceof Sort.PerTable tables) {
      return sameTables(tables.cell(), (ByTable) spec, (Map<?, ?>) engine);
    } else if (sort instanceof Sort.ListOf list) {
      return sameElements(list.element(), (List<?>) spec, (List<?>) engine);
    } else if (sort instanceof Sort.Word word) {
      return engine.equals(word.constants().get((String) spec));
    }
    return switch ((Sort.Plain) sort) {
      case FLAG, COUNT -> spec.equals(engine);
      case NAME -> world.publishing(node).equals(engine);
      case EPOCH, ENTRY_EPOCH, TS, ID, SEQUENCE -> Num.valueOf(spec) == (Long) engine;
      case ROWS -> sameRows((Set<?>) spec, (Set<?>) engine);
    };
  }

  private boolean sameTables(Sort sort, ByTable field, Map<?, ?> engine) {
    int present = 0;
    for (String table : only == null ? world.tables() : only) {
      Object cell = world.cell(node, field, table);
      boolean blank = cell.equals(field.blank());
      if (blank ? engine.containsKey(table) : !same(sort, cell, engine.get(table))) {
        return false;
      }
      present += blank ? 0 : 1;
    }
    return only != null || present == engine.size();
  }

  private boolean sameElements(Sort sort, List<?> spec, List<?> engine) {
    return spec.size() == engine.size()
        && IntStream.range(0, spec.size()).allMatch(i -> same(sort, spec.get(i), engine.get(i)));
  }

  private boolean sameRows(Set<?> spec, Set<?> engine) {
    int count = 0;
    for (Object member : spec) {
      if (member instanceof World.Rows several) {
        SortedSet<Long> run = several.list();
        if (!engine.contains(run.last()) || !run.stream().limit(rows).allMatch(engine::contains)) {
          return false;
        }
        count += run.size();
      } else if (engine.contains(Num.valueOf(member))) {
        count++;
      } else {
        return false;
      }
    }
    return count == engine.size();
  }
}

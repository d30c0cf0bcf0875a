package dev.epochal.history;

import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.support.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * State as named lines of text, under the spec's names: the form in which it is compared and shown.
 */
public final class Fields {
  /** What a field shows if only its existence is compared. */
  public static final String PRESENT = "present";

  /** What a field that does not exist shows. */
  public static final String ABSENT = "absent";

  /** A field in which two observations differ. */
  public record Difference(String field, String left, String right) {}

  private final Map<String, String> fields = new LinkedHashMap<>();

  private Fields() {}

  /**
   * The outcome, the guard, the node's fields, and the newest checkpoint's under {@code shared}.
   */
  public static Map<String, String> of(Observation observation) {
    Fields all = new Fields();
    all.put("outcome", Observation.spell(observation.outcome()));
    all.put("guard", observation.guard().isEmpty() ? "none" : observation.guard());
    all.node(observation.node());
    all.checkpoint("shared", observation.shared());
    return all.fields;
  }

  public static List<Difference> differences(Observation left, Observation right) {
    return differences(of(left.ranked()), of(right.ranked()));
  }

  public static List<Difference> differences(Map<String, String> left, Map<String, String> right) {
    // Beside a closed node, every other field would differ too.
    boolean oneClosed = "closed".equals(left.get("role")) != "closed".equals(right.get("role"));
    return Stream.concat(left.keySet().stream(), right.keySet().stream())
        .distinct()
        .filter(field -> !oneClosed || (left.containsKey(field) && right.containsKey(field)))
        .map(
            field ->
                new Difference(
                    field, left.getOrDefault(field, ABSENT), right.getOrDefault(field, ABSENT)))
        .filter(difference -> !difference.left().equals(difference.right()))
        .toList();
  }

  /** An epoch, a timestamp or an id. */
  public static String number(long value) {
    return value == Epochs.UNPUBLISHED ? "unpublished" : Epochs.format(value);
  }

  /** All of a table's rows, wherever they are. */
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

  private void node(@Nullable NodeState node) {
    put("role", node == null ? "closed" : Words.lower(node.role().name()));
    if (node == null) {
      return;
    }
    mark("stableEpoch", node.stableEpoch());
    mark("stableTs", node.stableTs());
    mark("durableTs", node.durableTs());
    mark("stepDownTs", node.stepDownTs());
    mark("stepDownEpoch", node.stepDownEpoch());
    put("modified", node.modified());
    checkpoint("last", node.last());
    new TreeMap<>(node.tables()).forEach((name, table) -> table("tables[" + name + "]", table));
    new TreeMap<>(node.queue()).forEach((name, entries) -> queue("queue[" + name + "]", entries));
    halfDone(node.checkpointing(), node.pickingUp(), node.publishing());
  }

  private void table(String path, Table table) {
    put(path + ".ingest", rows(table.ingest()));
    Part part = table.stable();
    if (part != null) {
      mark(path + ".stable.id", part.id());
      put(path + ".stable.saved", rows(part.saved()));
      put(path + ".stable.unsaved", rows(part.unsaved()));
      put(path + ".stable.held", part.held());
      mark(path + ".stable.createEpoch", part.createEpoch());
    }
  }

  private void queue(String path, List<Entry> entries) {
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      String at = path + "[" + (i + 1) + "]";
      put(at + ".kind", entry.kind());
      put(at + ".epoch", number(entry.epoch()));
      mark(at + ".id", entry.id());
      put(at + ".inWindow", entry.inWindow());
      put(at + ".beforeEpochs", entry.beforeEpochs());
    }
  }

  private void halfDone(
      @Nullable Checkpointing checkpointing,
      @Nullable PickingUp pickingUp,
      @Nullable Publishing publishing) {
    if (checkpointing != null) {
      mark("checkpointing.ts", checkpointing.ts());
      mark("checkpointing.epoch", checkpointing.epoch());
      new TreeMap<>(checkpointing.queued())
          .forEach((name, count) -> put("checkpointing.queued[" + name + "]", count));
      stored("checkpointing.written", checkpointing.written());
    }
    if (pickingUp != null) {
      checkpoint("pickingUp.checkpoint", pickingUp.checkpoint());
      put("pickingUp.holdsDone", pickingUp.holdsDone());
    }
    if (publishing != null) {
      put("publishing.table", publishing.table());
      mark("publishing.epoch", publishing.epoch());
      mark("publishing.floor", publishing.floor());
    }
  }

  private void checkpoint(String path, Checkpoint checkpoint) {
    put(path + ".seq", checkpoint.sequence());
    mark(path + ".ts", checkpoint.ts());
    mark(path + ".epoch", checkpoint.epoch());
    stored(path + ".tables", checkpoint.tables());
  }

  private void stored(String path, Map<String, StoredTable> tables) {
    new TreeMap<>(tables)
        .forEach(
            (name, table) -> {
              mark(path + "[" + name + "].id", table.id());
              put(path + "[" + name + "].rows", rows(table.rows()));
            });
  }

  private void mark(String field, long value) {
    put(field, Epochs.format(value));
  }

  private void put(String field, Object value) {
    fields.put(field, value.toString());
  }
}

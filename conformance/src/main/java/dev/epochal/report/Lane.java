package dev.epochal.report;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Part;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.history.Fields;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page draws for one node, or for shared storage, at one moment.
 *
 * @param covered the epoch of its last checkpoint
 * @param marks its stable epoch, checkpoint and boundary, which are drawn above the line of epochs
 * @param entries its queue entries, which are drawn below that line
 * @param facts the state that has no epoch: tables, timestamps and half-done calls
 */
record Lane(String role, long covered, List<Label> marks, List<Label> entries, List<String> facts) {
  /** A label that is drawn at an epoch. Its kind is its CSS class. */
  record Label(long epoch, String kind, String text) {}

  static Lane of(@Nullable NodeState node) {
    if (node == null) {
      return new Lane("closed", Epochs.NONE, List.of(), List.of(), List.of());
    }
    List<Label> entries = new ArrayList<>();
    new TreeMap<>(node.queue())
        .forEach((table, queue) -> queue.forEach(entry -> entries.add(label(node, table, entry))));
    List<String> facts = new ArrayList<>();
    new TreeMap<>(node.tables()).forEach((name, table) -> facts.add(describe(name, table)));
    addIf(node.stableEpoch() == Epochs.NONE, "no stable epoch", facts);
    addTimestamp("stable", node.stableTs(), facts);
    addTimestamp("boundary", node.stepDownTs(), facts);
    addIf(node.checkpointing() != null, "checkpoint half done", facts);
    addIf(node.pickingUp() != null, "pickup half done", facts);
    addIf(node.publishing() != null, "publish half done", facts);
    List<Label> marks = new ArrayList<>(mark(node.stepDownEpoch(), "boundary"));
    marks.addAll(mark(node.stableEpoch(), "stable"));
    marks.addAll(mark(node.last().epoch(), "checkpoint"));
    return new Lane(Words.lower(node.role().name()), node.last().epoch(), marks, entries, facts);
  }

  static Lane ofShared(Checkpoint newest) {
    List<String> facts = new ArrayList<>();
    for (Map.Entry<String, StoredTable> table : new TreeMap<>(newest.tables()).entrySet()) {
      String rows = rows("rows", table.getValue().rows());
      facts.add(CallSyntax.name(table.getKey()) + ": id " + table.getValue().id() + rows);
    }
    boolean exists = newest.sequence() > 0;
    addIf(exists && newest.tables().isEmpty(), "no tables", facts);
    addIf(exists && newest.epoch() == Epochs.NONE, "no epoch", facts);
    addTimestamp("checkpoint", newest.ts(), facts);
    String role = exists ? "checkpoint " + newest.sequence() : "empty";
    return new Lane(role, newest.epoch(), mark(newest.epoch(), "checkpoint"), List.of(), facts);
  }

  Stream<Long> epochs() {
    return Stream.concat(marks.stream(), entries.stream()).map(Label::epoch);
  }

  boolean covers(long epoch) {
    return covers(covered, epoch);
  }

  private static boolean covers(long checkpoint, long epoch) {
    return checkpoint != Epochs.NONE && Epochs.atOrBelow(epoch, checkpoint);
  }

  private static Label label(NodeState node, String table, Entry entry) {
    // An entry is not stranded during a pickup, which may be about to prune it.
    boolean stranded = covers(node.last().epoch(), entry.epoch()) && node.pickingUp() == null;
    String text =
        entry.kind() + " " + CallSyntax.name(table) + (entry.inWindow() ? " (window)" : "");
    return new Label(entry.epoch(), stranded ? "entry stranded" : "entry", text);
  }

  private static String describe(String name, Table table) {
    Part part = table.stable();
    String stable = "no stable part";
    if (part != null) {
      String rows = rows("saved", part.saved()) + rows("unsaved", part.unsaved());
      stable = "id " + part.id() + (part.held() ? ", held" : "") + rows;
    }
    return CallSyntax.name(name) + ": " + stable + rows("ingest", table.ingest());
  }

  private static String rows(String label, Set<Long> rows) {
    return rows.isEmpty() ? "" : ", " + label + " " + Fields.rows(rows);
  }

  private static List<Label> mark(long epoch, String name) {
    return epoch == Epochs.NONE ? List.of() : List.of(new Label(epoch, name, name));
  }

  private static void addTimestamp(String label, long ts, List<String> facts) {
    addIf(ts != Epochs.NONE, label + " ts " + Epochs.format(ts), facts);
  }

  private static void addIf(boolean holds, String fact, List<String> facts) {
    if (holds) {
      facts.add(fact);
    }
  }
}

package dev.epochal.report;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Part;
import dev.epochal.engine.Table;
import dev.epochal.history.Fields;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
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
    return new Lane(
        Words.lower(node.role().name()),
        node.last().epoch(),
        withAnEpoch(
            new Label(node.stepDownEpoch(), "boundary", "boundary"),
            new Label(node.stableEpoch(), "stable", "stable"),
            new Label(node.last().epoch(), "checkpoint", "checkpoint")),
        entries,
        facts);
  }

  static Lane ofShared(Checkpoint newest) {
    List<String> facts = new ArrayList<>();
    new TreeMap<>(newest.tables())
        .forEach(
            (name, table) ->
                facts.add(
                    CallSyntax.name(name) + ": id " + table.id() + rows("rows", table.rows())));
    boolean exists = newest.sequence() > 0;
    addIf(exists && newest.tables().isEmpty(), "no tables", facts);
    addIf(exists && newest.epoch() == Epochs.NONE, "no epoch", facts);
    addTimestamp("checkpoint", newest.ts(), facts);
    return new Lane(
        exists ? "checkpoint " + newest.sequence() : "empty",
        newest.epoch(),
        withAnEpoch(new Label(newest.epoch(), "checkpoint", "checkpoint")),
        List.of(),
        facts);
  }

  Stream<Long> epochs() {
    return Stream.concat(marks.stream(), entries.stream()).map(Label::epoch);
  }

  boolean covers(long epoch) {
    return covered != Epochs.NONE && Epochs.atOrBelow(epoch, covered);
  }

  private static Label label(NodeState node, String table, Entry entry) {
    // An entry is not stranded during a pickup, which may be about to prune it.
    boolean stranded =
        node.last().epoch() != Epochs.NONE
            && Epochs.atOrBelow(entry.epoch(), node.last().epoch())
            && node.pickingUp() == null;
    return new Label(
        entry.epoch(),
        stranded ? "entry stranded" : "entry",
        entry.kind() + " " + CallSyntax.name(table) + (entry.inWindow() ? " (window)" : ""));
  }

  private static String describe(String name, Table table) {
    Part part = table.stable();
    String stable =
        part == null
            ? "no stable part"
            : "id "
                + part.id()
                + (part.held() ? ", held" : "")
                + rows("saved", part.saved())
                + rows("unsaved", part.unsaved());
    return CallSyntax.name(name) + ": " + stable + rows("ingest", table.ingest());
  }

  private static String rows(String label, Set<Long> rows) {
    return rows.isEmpty() ? "" : ", " + label + " " + Fields.rows(rows);
  }

  private static List<Label> withAnEpoch(Label... marks) {
    return Stream.of(marks).filter(mark -> mark.epoch() != Epochs.NONE).toList();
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

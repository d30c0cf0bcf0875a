package dev.epochal.report;

import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.history.Calls;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.scenario.CallSyntax;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The words beside a step that changed a queue or a checkpoint. */
public final class Remark {
  private static final int WIDTH = 160;

  private Remark() {}

  public static String onQueue(SortedMap<String, List<Entry>> queue) {
    Stream<String> entries =
        queue.entrySet().stream()
            .flatMap(table -> table.getValue().stream().map(entry -> entry(table.getKey(), entry)));
    return "queue: " + listed(entries, "empty");
  }

  /**
   * What a call wrote or adopted, if anything.
   *
   * @param old the node after its previous call
   * @param lastMoved whether its last checkpoint has changed since
   */
  public static Optional<String> onCheckpoint(
      Move move, NodeState old, Observation after, boolean lastMoved) {
    NodeState node = after.node();
    Op whole = Calls.of(move).whole();
    if (node == null) {
      return Optional.empty();
    } else if (whole == Op.CHECKPOINT
        && node.checkpointing() == null
        && (old.modified() || lastMoved)
        && node.role() == Role.LEADER
        && after.outcome() == Outcome.Kind.OK) {
      return Optional.of("shared: " + checkpoint(after.shared()));
    }
    return whole == Op.PICKUP && lastMoved
        ? Optional.of("adopted: " + checkpoint(node.last()))
        : Optional.empty();
  }

  private static String entry(String table, Entry entry) {
    return entry.kind()
        + " "
        + CallSyntax.name(table)
        + (entry.isPublished() ? " @" + Epochs.format(entry.epoch()) : " unpublished");
  }

  private static String checkpoint(Checkpoint checkpoint) {
    Stream<String> tables =
        new TreeMap<>(checkpoint.tables())
            .entrySet().stream()
                .map(table -> CallSyntax.name(table.getKey()) + rows(table.getValue().rows()));
    return "epoch " + Epochs.format(checkpoint.epoch()) + ", " + listed(tables, "no tables");
  }

  /** A stored table keeps its rows in order, and no more than the first can fit. */
  private static String rows(Set<Long> rows) {
    return rows.isEmpty()
        ? ""
        : " rows " + Fields.rows(rows.stream().limit(WIDTH).collect(toSet()));
  }

  /** Spells no more items than fit. */
  private static String listed(Stream<String> items, String none) {
    StringJoiner list = new StringJoiner(", ");
    items.takeWhile(item -> list.length() <= WIDTH).forEachOrdered(list::add);
    return list.length() == 0 ? none : StringUtils.abbreviate(list.toString(), WIDTH);
  }
}

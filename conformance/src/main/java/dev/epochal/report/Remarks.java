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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Follows a history, and says beside each step what it changed in a queue or a checkpoint. It keeps
 * only each node's latest state.
 */
public final class Remarks {
  private static final int WIDTH = 160;

  /**
   * An open node after its last call.
   *
   * @param sequence the number that the spec then gave to the node's last checkpoint
   * @param queue the whole queue. {@code state} may have only some of its tables
   */
  private record Seen(NodeState state, long sequence, SortedMap<String, List<Entry>> queue) {}

  private final Map<String, Seen> open = new HashMap<>();
  private long newestSequence;

  /** The remarks on the next step of a trace. */
  List<String> onSpecStep(Move move, Observation after) {
    return on(move, after, null, LongUnaryOperator.identity());
  }

  /**
   * The remarks on an engine's next step, which are the same as on the spec's.
   *
   * @param only the tables that the call may have changed, or null for all
   */
  public List<String> onEngineStep(Move move, Observation after, @Nullable List<String> only) {
    return on(move, after, only, this::rank);
  }

  private List<String> on(
      Move move, Observation after, @Nullable List<String> only, LongUnaryOperator numbering) {
    NodeState node = after.node();
    List<String> remarks = new ArrayList<>();
    if (node == null) {
      open.remove(move.node());
      return remarks;
    }
    Seen old = open.get(move.node());
    SortedMap<String, List<Entry>> queue = old == null ? new TreeMap<>() : old.queue();
    Seen now = new Seen(node, numbering.applyAsLong(node.last().sequence()), queue);
    if (update(queue, node.queue(), only)) {
      remarks.add("queue: " + listed(entries(queue), "empty"));
    }
    Op whole = Calls.of(move).whole();
    if (old != null && whole == Op.PICKUP && hasAnotherCheckpoint(old, now)) {
      remarks.add("adopted: " + checkpoint(node.last()));
    } else if (old != null
        && whole == Op.CHECKPOINT
        && after.outcome() == Outcome.Kind.OK
        && node.role() == Role.LEADER
        && node.checkpointing() == null
        && (old.state().modified() || hasAnotherCheckpoint(old, now))) {
      remarks.add("shared: " + checkpoint(after.shared()));
    }
    open.put(move.node(), now);
    newestSequence = after.shared().sequence();
    return remarks;
  }

  /** The spec numbers a checkpoint by its rank among those that were in use before the call. */
  private long rank(long sequence) {
    Set<Long> used = new HashSet<>(List.of(0L, newestSequence));
    for (Seen seen : open.values()) {
      used.add(seen.state().last().sequence());
      if (seen.state().pickingUp() != null) {
        used.add(seen.state().pickingUp().checkpoint().sequence());
      }
    }
    return used.stream().filter(other -> other < sequence).count();
  }

  private static boolean hasAnotherCheckpoint(Seen old, Seen now) {
    Checkpoint before = old.state().last();
    Checkpoint after = now.state().last();
    return old.sequence() != now.sequence()
        || before.ts() != after.ts()
        || before.epoch() != after.epoch()
        || !before.tables().equals(after.tables());
  }

  /** Brings a queue up to date, and says whether that changed it. */
  private static boolean update(
      Map<String, List<Entry>> queue, Map<String, List<Entry>> now, @Nullable List<String> only) {
    boolean changed =
        only == null
            ? !queue.equals(now)
            : only.stream().anyMatch(name -> !Objects.equals(queue.get(name), now.get(name)));
    if (changed) {
      List.copyOf(only == null ? queue.keySet() : only).forEach(queue::remove);
      queue.putAll(now);
    }
    return changed;
  }

  private static Stream<String> entries(SortedMap<String, List<Entry>> queue) {
    return queue.entrySet().stream()
        .flatMap(table -> table.getValue().stream().map(entry -> entry(table.getKey(), entry)));
  }

  private static String entry(String table, Entry entry) {
    String when = entry.isPublished() ? " @" + Epochs.format(entry.epoch()) : " unpublished";
    return entry.kind() + " " + CallSyntax.name(table) + when;
  }

  private static String checkpoint(Checkpoint checkpoint) {
    Stream<String> tables =
        new TreeMap<>(checkpoint.tables())
            .entrySet().stream()
                .map(table -> CallSyntax.name(table.getKey()) + rows(table.getValue().rows()));
    return "epoch " + Epochs.format(checkpoint.epoch()) + ", " + listed(tables, "no tables");
  }

  /** A stored table keeps its rows in order, so only the first few are read: no more would fit. */
  private static String rows(Set<Long> rows) {
    return rows.isEmpty()
        ? ""
        : " rows " + Fields.rows(rows.stream().limit(WIDTH).collect(toSet()));
  }

  /** Joins items up to the width of a remark, without computing the rest. */
  private static String listed(Stream<String> items, String none) {
    StringJoiner list = new StringJoiner(", ");
    items.takeWhile(item -> list.length() <= WIDTH).forEachOrdered(list::add);
    return list.length() == 0 ? none : StringUtils.abbreviate(list.toString(), WIDTH);
  }
}

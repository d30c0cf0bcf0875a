package dev.epochal.incident;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.report.Remark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes each call's remarks as a run goes, so that no state need be kept for a report. */
final class Commentary {
  /**
   * An open node after its last call.
   *
   * @param rank what the spec then numbered its last checkpoint
   * @param queue the whole queue, of which {@code state} may have a part
   */
  private record Seen(NodeState state, long rank, SortedMap<String, List<Entry>> queue) {}

  private final Map<String, Seen> open = new HashMap<>();
  private long newest;

  /** Takes the next call, which concerned only these tables, or with null all. */
  List<String> on(Move move, Observation after, @Nullable List<String> only) {
    NodeState node = after.node();
    List<String> remarks = new ArrayList<>();
    if (node == null) {
      open.remove(move.node());
      return remarks;
    }
    long rank = rank(node.last().sequence());
    newest = after.shared().sequence();
    Seen old = open.get(move.node());
    SortedMap<String, List<Entry>> queue = old == null ? new TreeMap<>() : old.queue();
    if (update(queue, node.queue(), only)) {
      remarks.add(Remark.onQueue(queue));
    }
    if (old != null) {
      boolean moved = old.rank() != rank || !holdTheSame(old.state().last(), node.last());
      Remark.onCheckpoint(move, old.state(), after, moved).ifPresent(remarks::add);
    }
    open.put(move.node(), new Seen(node, rank, queue));
    return remarks;
  }

  /** As Renumbered in Cluster.tla: its place among those that were in use before the call. */
  private long rank(long sequence) {
    Set<Long> used = new HashSet<>(List.of(0L, newest));
    for (Seen seen : open.values()) {
      used.add(seen.state().last().sequence());
      if (seen.state().pickingUp() != null) {
        used.add(seen.state().pickingUp().checkpoint().sequence());
      }
    }
    return used.stream().filter(other -> other < sequence).count();
  }

  private static boolean holdTheSame(Checkpoint one, Checkpoint other) {
    return one.ts() == other.ts()
        && one.epoch() == other.epoch()
        && one.tables().equals(other.tables());
  }

  /** Whether anything changed. */
  private static boolean update(
      Map<String, List<Entry>> queue, Map<String, List<Entry>> now, @Nullable List<String> only) {
    if (only == null) {
      boolean changed = !queue.equals(now);
      queue.clear();
      queue.putAll(now);
      return changed;
    }
    boolean changed =
        only.stream().anyMatch(name -> !Objects.equals(queue.get(name), now.get(name)));
    only.forEach(queue::remove);
    queue.putAll(now);
    return changed;
  }
}

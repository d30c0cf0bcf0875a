package dev.epochal.check.validate.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the nodes' steps in one order. Clocks differ between hosts, so they decide only where the
 * logs do not: a pickup follows its checkpoint and precedes the next, and a replay follows the
 * leader's operation.
 */
final class Interleaving {
  final List<Event> order = new ArrayList<>();

  /** Why the steps after those in order could not be placed. */
  @Nullable String stop;

  /** An operation goes by the publish that follows it, which is the same on every node. */
  private final Map<Event, Call> names = new HashMap<>();

  private final Set<Call> unissued = new HashSet<>();
  private final Set<Long> unwritten = new HashSet<>();
  private final Set<Long> written = new HashSet<>(Set.of(0L));
  private final Map<Long, Integer> readers = new HashMap<>();
  private long newest;

  Interleaving(List<List<Event>> nodes) {
    nodes.forEach(this::survey);
    List<Deque<Event>> left = new ArrayList<>();
    nodes.forEach(node -> left.add(new ArrayDeque<>(node)));
    while (stop == null && !left.isEmpty()) {
      left.sort(Comparator.comparingLong(node -> node.element().micros));
      place(next(left).remove());
      left.removeIf(Deque::isEmpty);
    }
  }

  private void survey(List<Event> node) {
    Map<String, Event> unpublished = new HashMap<>();
    for (Event event : node) {
      if (event.isOperation()) {
        unpublished.put(event.call.table(), event);
      } else if (event.is(Op.CLOSE)) {
        unpublished.clear();
      } else if (event.readsCheckpoint()) {
        readers.merge(event.lsn, 1, Integer::sum);
      } else if (event.writesCheckpoint()) {
        unwritten.add(event.lsn);
      } else if (event.is(Op.PUBLISH)) {
        Event operation = unpublished.remove(event.call.table());
        if (operation != null) {
          names.put(operation, event.call);
        }
        if (operation != null && operation.byLeader) {
          unissued.add(event.call);
        }
      }
    }
  }

  /** The earliest node that need not wait. No step-up overtakes a leader that is kept waiting. */
  private Deque<Event> next(List<Deque<Event>> nodes) {
    boolean leaderWaits = false;
    for (Deque<Event> node : nodes) {
      Event head = node.element();
      if (!waits(head) && !(leaderWaits && head.takesTheLead())) {
        return node;
      }
      leaderWaits |= head.byLeader;
    }
    return nodes.stream()
        .filter(node -> !awaitsCheckpoint(node.element()))
        .findFirst()
        .orElse(nodes.get(0));
  }

  private boolean waits(Event event) {
    return awaitsCheckpoint(event)
        || (event.writesCheckpoint() && readers.getOrDefault(newest, 0) > 0)
        || (!event.byLeader && unissued.contains(names.get(event)));
  }

  private boolean awaitsCheckpoint(Event event) {
    return event.readsCheckpoint() && unwritten.contains(event.lsn);
  }

  private void place(Event event) {
    if (event.readsCheckpoint() && event.lsn != newest) {
      stop =
          event.place
              + ": the node adopts the checkpoint with lsn "
              + Long.toUnsignedString(event.lsn)
              + (written.contains(event.lsn)
                  ? " after it has seen past a newer one, which is outside the model."
                  : ", and no log shows that being written. A leader's log is missing or cut.");
      return;
    } else if (event.readsCheckpoint()) {
      readers.merge(newest, -1, Integer::sum);
    } else if (event.writesCheckpoint()) {
      newest = event.lsn;
      unwritten.remove(newest);
      written.add(newest);
    } else if (event.byLeader) {
      unissued.remove(names.get(event));
    }
    order.add(event);
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the nodes' steps in one order. Clocks differ between hosts, so they decide only where the
 * logs do not: a pickup follows its checkpoint and precedes the next, and a replay follows the
 * leader's operation. A node takes the lead after the old leader has stopped, if a difference
 * between their clocks can explain that it seems not to.
 */
final class Interleaving {
  final List<Event> order = new ArrayList<>();

  /** Why the steps after those in order could not be placed. */
  @Nullable String stop;

  /** The first change of leader that is placed against the clocks. */
  @Nullable Place skewedLead;

  private final long skewMicros;

  /**
   * A time of leading: when it ends, and the first and last checkpoints that were written in it.
   */
  private static final class Lead {
    long endMicros = Long.MAX_VALUE;
    long firstLsn;
    long lastLsn;
  }

  /** The one that each step which takes the lead starts. */
  private final Map<Event, Lead> leads = new HashMap<>();

  /** The same for each node that leads at this point of the order. */
  private final Map<String, Lead> leaders = new HashMap<>();

  /** How far each node's clock is behind at the least, since it adopts what is not yet written. */
  private final Map<String, Long> lags = new HashMap<>();

  private long writtenAt = Long.MIN_VALUE;
  private long lastLeadEnd = Long.MIN_VALUE;

  /**
   * An operation goes by the publish that follows it, which is the same on every node. In legacy
   * mode it goes by its table, so that only the first of a name is matched.
   */
  private final Map<Event, Call> names = new HashMap<>();

  private final Set<Call> unissued = new HashSet<>();
  private final Set<Long> unwritten = new HashSet<>();
  private final Set<Long> written = new HashSet<>(Set.of(0L));
  private final Map<Long, Integer> readers = new HashMap<>();
  private long newest;

  Interleaving(List<List<Event>> nodes, Duration skew) {
    skewMicros = skew.toNanos() / 1_000;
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
    boolean legacy = node.stream().noneMatch(event -> event.call.marks().stableEpoch().isPresent());
    Lead lead = null;
    long adoptedAt = Long.MIN_VALUE;
    for (Event event : node) {
      if (event.takesTheLead()) {
        lead = leadOf(event);
      } else if (lead != null && endsALead(event)) {
        lead.endMicros = event.micros;
        lead = null;
      } else if (lead != null && event.writesCheckpoint()) {
        lead.firstLsn = lead.firstLsn == 0 ? event.lsn : lead.firstLsn;
        lead.lastLsn = event.lsn;
      }
      if (event.isOperation()) {
        Event earlier = unpublished.put(event.call.table(), event);
        if (earlier != null
            && earlier.is(Op.CREATE)
            && !(earlier.byLeader && event.byLeader)
            && earlier.micros >= adoptedAt) {
          // This may be an aborted create, which no leader need have made.
          names.remove(earlier);
        } else if (legacy) {
          names.put(event, operation(event));
        }
      } else if (event.is(Op.CLOSE)) {
        unpublished.clear();
      } else if (event.readsCheckpoint()) {
        readers.merge(event.lsn, 1, Integer::sum);
        adoptedAt = event.micros;
      } else if (event.writesCheckpoint()) {
        unwritten.add(event.lsn);
      } else if (event.is(Op.PUBLISH)) {
        Event operation = unpublished.remove(event.call.table());
        if (operation != null) {
          names.put(operation, event.call);
        }
      }
    }
    node.stream()
        .filter(event -> event.byLeader && names.containsKey(event))
        .map(names::get)
        .forEach(unissued::add);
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
        || (!event.byLeader && unissued.contains(names.get(event)))
        || (event.takesTheLead()
            && leaders.values().stream().anyMatch(old -> mayFollow(event, old)));
  }

  /** Checkpoints are numbered by the storage, so their order holds whatever the clocks say. */
  private boolean mayFollow(Event takeover, Lead old) {
    long lsn = leadOf(takeover).firstLsn;
    return (lsn == 0 || Long.compareUnsigned(lsn, old.lastLsn) > 0)
        && old.endMicros <= takeover.micros + lags.getOrDefault(takeover.node, 0L) + skewMicros;
  }

  private Lead leadOf(Event takeover) {
    return leads.computeIfAbsent(takeover, unused -> new Lead());
  }

  private static boolean endsALead(Event event) {
    return event.is(Op.STEP_DOWN) || event.is(Op.CLOSE);
  }

  private static Call operation(Event event) {
    return event.is(Op.CREATE) ? event.call : Call.drop(Objects.requireNonNull(event.call.table()));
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
                  : ", and no log shows that being written. That leader's log is missing or ends early, or a line is lost.");
      return;
    } else if (event.readsCheckpoint()) {
      readers.merge(newest, -1, Integer::sum);
      lags.merge(event.node, Math.max(writtenAt, event.micros) - event.micros, Math::max);
    } else if (event.writesCheckpoint()) {
      newest = event.lsn;
      writtenAt = event.micros;
      unwritten.remove(newest);
      written.add(newest);
    } else if (event.byLeader) {
      unissued.remove(names.get(event));
    }
    note(event);
    order.add(event);
  }

  private void note(Event event) {
    if (event.takesTheLead()) {
      if (skewedLead == null && leaders.isEmpty() && event.micros < lastLeadEnd) {
        skewedLead = event.place;
      }
      leaders.put(event.node, leadOf(event));
    } else if (endsALead(event) && leaders.remove(event.node) != null) {
      lastLeadEnd = event.micros;
    }
  }
}

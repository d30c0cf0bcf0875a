package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.incident.log.Line;
import java.time.Duration;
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
 * Merges the steps of all nodes into one order. Clocks differ between hosts, so they decide only
 * what these constraints leave open.
 *
 * <p>A pickup comes after the checkpoint that it reads, and before the next checkpoint. A
 * follower's replay comes after the leader's operation. A node takes the lead after the old leader
 * has stopped, provided that the allowed clock skew can explain any overlap.
 */
final class Interleaving {
  static final String LEADER_MISSING =
      "That leader's log is missing or ends early, or a line is lost.";

  final List<Event> order = new ArrayList<>();

  /** Why the merge stopped before it had placed every step, or null if it did not. */
  @Nullable String stop;

  /** The first change of leader that was ordered contrary to the clocks, if any was. */
  @Nullable Line skewedLead;

  private final long skewMicros;

  /**
   * One node's period as the leader: when it ends, and the first and last checkpoints written in
   * it.
   */
  private static final class Term {
    long endMicros = Long.MAX_VALUE;
    long firstLsn;
    long lastLsn;
  }

  /** The term that each step-up, or each open as the leader, begins. */
  private final Map<Event, Term> terms = new HashMap<>();

  /** The term of each node that leads at the current point of the merge. */
  private final Map<String, Term> leaders = new HashMap<>();

  /**
   * A lower bound on how far each node's clock is behind. It grows when a node seems to adopt a
   * checkpoint before that was written.
   */
  private final Map<String, Long> lags = new HashMap<>();

  private long writtenAt = Long.MIN_VALUE;
  private long lastTermEnd = Long.MIN_VALUE;

  /**
   * The key that matches a follower's replay of a create or a drop with the leader's operation. The
   * key is the publish that follows, which is the same on every node. Legacy mode has no publish,
   * so there the key is the call itself, and only a table's first create and first drop are
   * matched.
   */
  private final Map<Event, Call> keys = new HashMap<>();

  private final Set<Call> unissued = new HashSet<>();
  private final Set<Long> unwritten = new HashSet<>();
  private final Set<Long> written = new HashSet<>(Set.of(0L));
  private final Map<Long, Integer> readers = new HashMap<>();
  private long newest;

  Interleaving(List<List<Event>> nodes, Duration skew) {
    skewMicros = skew.toNanos() / 1_000;
    nodes.forEach(this::index);
    List<Deque<Event>> left = new ArrayList<>();
    nodes.forEach(node -> left.add(new ArrayDeque<>(node)));
    while (stop == null && !left.isEmpty()) {
      left.sort(Comparator.comparingLong(node -> node.element().micros));
      place(next(left).remove());
      left.removeIf(Deque::isEmpty);
    }
  }

  private void index(List<Event> node) {
    Map<String, Event> unpublished = new HashMap<>();
    boolean legacy = node.stream().noneMatch(event -> event.call.marks().stableEpoch().isPresent());
    Term term = null;
    long adoptedAt = Long.MIN_VALUE;
    for (Event event : node) {
      if (event.takesTheLead()) {
        term = termOf(event);
      } else if (term != null && endsATerm(event)) {
        term.endMicros = event.micros;
        term = null;
      } else if (term != null && event.writesCheckpoint()) {
        term.firstLsn = term.firstLsn == 0 ? event.lsn : term.firstLsn;
        term.lastLsn = event.lsn;
      }
      if (event.isOperation()) {
        Event earlier = unpublished.put(event.call.table(), event);
        if (earlier != null
            && earlier.is(Op.CREATE)
            && !(earlier.byLeader && event.byLeader)
            && earlier.micros >= adoptedAt) {
          // This may be an aborted create, so it must not wait for a leader to make it.
          keys.remove(earlier);
        } else if (legacy) {
          keys.put(event, event.is(Op.CREATE) ? event.call : Call.drop(event.table()));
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
          keys.put(operation, event.call);
        }
      }
    }
    node.stream()
        .filter(event -> event.byLeader && keys.containsKey(event))
        .map(keys::get)
        .forEach(unissued::add);
  }

  /**
   * Picks the earliest node whose next step need not wait for another node. While a leader is
   * waiting, no later step-up is placed ahead of it.
   */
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
        || (!event.byLeader && unissued.contains(keys.get(event)))
        || (event.takesTheLead()
            && leaders.values().stream().anyMatch(old -> mayFollow(event, old)));
  }

  /**
   * Whether a new leader's term may be placed after an old one. Its checkpoints must be newer,
   * since the storage numbers them whatever the clocks say, and the overlap must be within the
   * clock skew.
   */
  private boolean mayFollow(Event takeover, Term old) {
    long lsn = termOf(takeover).firstLsn;
    return (lsn == 0 || Long.compareUnsigned(lsn, old.lastLsn) > 0)
        && old.endMicros <= takeover.micros + lags.getOrDefault(takeover.node, 0L) + skewMicros;
  }

  private Term termOf(Event takeover) {
    return terms.computeIfAbsent(takeover, unused -> new Term());
  }

  private static boolean endsATerm(Event event) {
    return event.is(Op.STEP_DOWN) || event.is(Op.CLOSE);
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
                  : ", and no log shows that being written. " + LEADER_MISSING);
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
      unissued.remove(keys.get(event));
    }
    order.add(event);
    if (event.takesTheLead()) {
      if (skewedLead == null && leaders.isEmpty() && event.micros < lastTermEnd) {
        skewedLead = event.place;
      }
      leaders.put(event.node, termOf(event));
    } else if (endsATerm(event) && leaders.remove(event.node) != null) {
      lastTermEnd = event.micros;
    }
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.history.Decision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Invents the history before the logs begin, so that the spec can start from empty storage. An
 * imaginary careful leader writes the checkpoint that the logs start from. It then issues the
 * operations that the first real leader replays before its step-up.
 *
 * @param base the first pickup of that checkpoint
 */
record Prehistory(Event base, List<Event> events) {
  static final String NODE = "before-the-logs";

  /**
   * Returns nothing if a log shows the oldest checkpoint being written, or shows a node working
   * before it has adopted a checkpoint.
   */
  static Optional<Prehistory> of(List<List<Event>> nodes) {
    return nodes.stream()
        .flatMap(List::stream)
        .filter(event -> event.lsn != 0)
        .min(
            Comparator.comparing((Event event) -> event.lsn, Long::compareUnsigned)
                .thenComparing(Event::readsCheckpoint)
                .thenComparingLong(event -> event.micros))
        .filter(base -> base.readsCheckpoint() && nodes.stream().allMatch(Prehistory::adoptsFirst))
        .map(base -> new Prehistory(base, new ArrayList<>()).write().issue(tail(nodes, base)));
  }

  /**
   * Whether the first checkpoint is from legacy mode. No table can be published at epoch 1, so a
   * checkpoint that has tables at that epoch got them before epochs were in use.
   */
  boolean isLegacy() {
    return base.epoch == 0 || (base.epoch == 1 && !tables().isEmpty());
  }

  private static boolean adoptsFirst(List<Event> node) {
    boolean adopted = false;
    for (Event event : node) {
      adopted = event.lsn != 0 || (adopted && !event.is(Op.CLOSE));
      if (!adopted && (event.isOperation() || event.takesTheLead())) {
        return false;
      }
    }
    return true;
  }

  private Prehistory write() {
    add(base, Call.of(Op.OPEN_LEADER));
    if (!isLegacy()) {
      add(base, Call.set(Marks.EMPTY.withStableEpoch(1)));
    }
    for (String table : tables()) {
      add(base, Call.create(table));
      if (!isLegacy()) {
        add(base, Call.publish(table, base.epoch));
      }
    }
    if (isLegacy() && base.epoch != 0) {
      add(base, Call.checkpoint());
    }
    if (base.epoch != 0) {
      add(base, Call.set(Marks.EMPTY.withStableEpoch(base.epoch)));
    }
    if (base.ts != 0) {
      add(base, Call.set(Marks.EMPTY.withStableTs(base.ts)));
    }
    add(base, Call.checkpointBegin());
    Event finish = add(base, Call.checkpointFinish());
    finish.lsn = base.lsn;
    finish.epoch = base.epoch;
    tables().forEach(table -> finish.addFact(TableFact.Kind.STORED, table));
    return this;
  }

  private Prehistory issue(List<Event> tail) {
    for (Event event : tail) {
      long epoch = event.call.marks().stableEpoch().orElse(0);
      if (Long.compareUnsigned(epoch, base.epoch) > 0) {
        add(event, Call.set(Marks.EMPTY.withStableEpoch(epoch)));
      } else if (event.isOperation() || event.is(Op.PUBLISH)) {
        add(event, event.call);
      }
    }
    add(base, Call.close());
    return this;
  }

  /**
   * Returns what the first node to lead did between its last pickup of the base checkpoint and its
   * step-up.
   */
  private static List<Event> tail(List<List<Event>> nodes, Event base) {
    List<Event> tail = new ArrayList<>();
    long soonest = Long.MAX_VALUE;
    for (List<Event> node : nodes) {
      List<Event> before = node.stream().takeWhile(event -> !event.takesTheLead()).toList();
      if (before.size() < node.size() && node.get(before.size()).micros < soonest) {
        soonest = node.get(before.size()).micros;
        tail.clear();
        for (Event event : before) {
          if (event.lsn == base.lsn || event.is(Op.CLOSE)) {
            tail.clear();
          } else if (event.decision.equals(Decision.OK)) {
            tail.add(event);
          }
        }
      }
    }
    return tail;
  }

  private List<String> tables() {
    return base.facts.stream()
        .filter(fact -> fact.kind() == TableFact.Kind.STORED)
        .map(TableFact::table)
        .toList();
  }

  private Event add(Event source, Call call) {
    Event event = new Event(source.place, Long.MIN_VALUE, true, call);
    event.node = NODE;
    events.add(event);
    return event;
  }
}

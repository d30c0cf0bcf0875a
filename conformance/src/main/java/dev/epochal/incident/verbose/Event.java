package dev.epochal.incident.verbose;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.RecordedStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One step of one node, while it is being rebuilt. Its first message fixes its position, and later
 * messages add details.
 */
final class Event {
  long micros;
  boolean byLeader;
  final List<TableFact> facts = new ArrayList<>();
  String node = "";
  Line place;
  Call call;
  Decision decision = Decision.OK;

  /** Whether the log shows the step's end, in success or in failure. */
  boolean happened = true;

  /** Whether the log shows which call was made. If not, only the guard that stopped it is known. */
  boolean replayable = true;

  /** The log sequence number, timestamp and epoch of the checkpoint that the step wrote or read. */
  long lsn;

  long ts;
  long epoch;

  Event(Line place, long micros, boolean byLeader, Call call) {
    this.place = place;
    this.micros = micros;
    this.byLeader = byLeader;
    this.call = call;
  }

  /** Returns a step that makes another call on the same node at the same moment. */
  Event with(Call other) {
    Event event = new Event(place, micros, byLeader, other);
    event.node = node;
    return event;
  }

  /** Returns a copy of this step that counts as completed. */
  Event completed() {
    Event event = with(call);
    event.facts.addAll(facts);
    event.lsn = lsn;
    event.ts = ts;
    event.epoch = epoch;
    return event;
  }

  /** The table of a call that is known to have one. */
  String table() {
    return requireNonNull(call.table());
  }

  boolean is(Op op) {
    return replayable && call.op() == op;
  }

  boolean isOperation() {
    return is(Op.CREATE) || is(Op.DROP) || is(Op.DROP_NO_WAIT);
  }

  boolean readsCheckpoint() {
    return is(Op.PICKUP) || is(Op.PICKUP_STRICT) || is(Op.OPEN_LEADER);
  }

  boolean writesCheckpoint() {
    return is(Op.CHECKPOINT_FINISH) && decision.equals(Decision.OK);
  }

  boolean takesTheLead() {
    return is(Op.STEP_UP) || is(Op.OPEN_LEADER);
  }

  void addFact(TableFact.Kind kind, String table) {
    facts.add(new TableFact(kind, table));
  }

  /** The tables of this step's checkpoint, given those of the checkpoint that it builds on. */
  Set<String> stored(Set<String> last) {
    Set<String> stored = new HashSet<>(last);
    for (TableFact fact : facts) {
      if (fact.kind() == TableFact.Kind.STORED) {
        stored.add(fact.table());
      } else {
        stored.remove(fact.table());
      }
    }
    return stored;
  }

  /** The step as a recorder would give it. If it wrote a checkpoint, that has these tables. */
  RecordedStep asRecorded(int order, Set<String> stored) {
    ObjectNode state = JsonNodeFactory.instance.objectNode();
    facts.forEach(fact -> fact.addTo(state));
    ObjectNode shared = null;
    if (writesCheckpoint()) {
      shared = state.objectNode().put("epoch", Long.toUnsignedString(epoch)).put("complete", true);
      ObjectNode tables = shared.putObject("tables");
      stored.forEach(table -> tables.put(table, true));
    }
    Move move = new Move(node, call);
    Set<Outcome.Kind> outcome = Set.of(decision.outcome());
    return new RecordedStep(
        place, order, move, outcome, decision.guard(), state.isEmpty() ? null : state, shared);
  }
}

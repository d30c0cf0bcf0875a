package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.history.Decision;
import java.util.ArrayList;
import java.util.List;

/** A step of one node. It takes its place at its first message, and later ones fill it in. */
final class Event {
  long micros;
  boolean byLeader;
  final List<Sight> sights = new ArrayList<>();
  String node = "";
  Place place;
  Call call;
  Decision decision = Decision.OK;

  /** Whether the log has shown that it took effect, or failed. */
  boolean happened = true;

  /** Whether its call is known. If not, only its failure is. */
  boolean replayable = true;

  /** These three are of the checkpoint that it wrote or read. */
  long lsn;

  long ts;
  long epoch;

  Event(Place place, long micros, boolean byLeader, Call call) {
    this.place = place;
    this.micros = micros;
    this.byLeader = byLeader;
    this.call = call;
  }

  /** Another call of the same node at the same moment. */
  Event with(Call other) {
    Event event = new Event(place, micros, byLeader, other);
    event.node = node;
    return event;
  }

  /** This step, had a line shown that it took effect. */
  Event completed() {
    Event event = with(call);
    event.sights.addAll(sights);
    event.lsn = lsn;
    event.ts = ts;
    event.epoch = epoch;
    return event;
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

  void see(Sight.Kind kind, String table) {
    sights.add(new Sight(kind, table));
  }
}

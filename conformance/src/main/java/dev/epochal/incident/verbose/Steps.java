package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * The steps of one node so far, in the order in which they took effect, with the role and the
 * stable values that result.
 */
final class Steps {
  private final List<Event> events = new ArrayList<>();
  boolean leads;
  long stableTs;
  long stableEpoch;

  Event add(Message message, Call call) {
    return insert(events.size(), message, call);
  }

  /** Adds a step that counts only once a later message shows that it was completed. */
  Event start(Message message, Op op) {
    Event event = add(message, Call.of(op));
    event.happened = false;
    return event;
  }

  /** Moves a step to the end of the list, and gives it this message's time. */
  void postpone(Event event, Message message) {
    events.add(events.remove(events.lastIndexOf(event)));
    event.micros = message.micros();
  }

  Event insert(int at, Message message, Call call) {
    Event event = new Event(message.place(), message.micros(), leads, call);
    events.add(at, event);
    return event;
  }

  /**
   * Inserts a set for whichever of the two stable values is higher than the node's. WiredTiger logs
   * a set after releasing its lock, so the message may come after that of a later set, or of a
   * checkpoint that has already read the value.
   */
  void raise(int at, Message message, long ts, long epoch) {
    Marks marks = Marks.EMPTY;
    if (Long.compareUnsigned(ts, stableTs) > 0) {
      stableTs = ts;
      marks = marks.withStableTs(ts);
    }
    if (Long.compareUnsigned(epoch, stableEpoch) > 0) {
      stableEpoch = epoch;
      marks = marks.withStableEpoch(epoch);
    }
    if (!marks.equals(Marks.EMPTY)) {
      insert(at, message, Call.set(marks));
    }
  }

  /**
   * Returns the latest position at which a checkpoint that captured these values can have begun,
   * which is before any set of a higher value.
   */
  int beforePassing(long ts, long epoch) {
    int at = events.size();
    for (int i = at - 1; i >= 0 && !isBarrier(events.get(i)); i--) {
      Marks marks = events.get(i).call.marks();
      at = passes(marks.stableTs(), ts) || passes(marks.stableEpoch(), epoch) ? i : at;
    }
    return at;
  }

  /**
   * Moves a checkpoint's begin to before the table's last create or drop. WiredTiger logs the begin
   * after releasing the schema lock, so a later operation can be logged first.
   */
  void beginBefore(Event begin, String table) {
    Predicate<Event> isLate =
        event -> event.isOperation() && Objects.equals(event.call.table(), table);
    int at = events.lastIndexOf(begin);
    int late = events.size() - 1;
    while (late >= 0 && !isLate.test(events.get(late))) {
      late--;
    }
    if (late >= 0 && late < at && events.subList(late, at).stream().noneMatch(Steps::isBarrier)) {
      events.add(late, events.remove(at));
    }
  }

  int size() {
    return events.size();
  }

  /** Marks the node as having been the leader since it opened. */
  void leadFromTheStart() {
    leads = true;
    events.forEach(event -> event.byLeader = true);
  }

  boolean any(Predicate<Event> test) {
    return events.stream().anyMatch(test);
  }

  Event get(int index) {
    return events.get(index);
  }

  /**
   * Returns the steps, completed or not. A drop that falls inside a checkpoint cannot have waited
   * for it, and so becomes a drop_no_wait.
   */
  List<Event> all() {
    boolean inside = false;
    for (Event event : events.stream().filter(each -> each.happened).toList()) {
      inside = event.is(Op.CHECKPOINT_BEGIN) || (inside && !event.is(Op.CHECKPOINT_FINISH));
      if (inside && event.is(Op.DROP)) {
        event.call = Call.dropNoWait(Objects.requireNonNull(event.call.table()));
      }
    }
    return events;
  }

  private static boolean isBarrier(Event event) {
    return event.takesTheLead() || event.is(Op.CHECKPOINT_BEGIN) || event.is(Op.CHECKPOINT_FINISH);
  }

  private static boolean passes(OptionalLong value, long captured) {
    return value.isPresent() && Long.compareUnsigned(value.getAsLong(), captured) > 0;
  }
}

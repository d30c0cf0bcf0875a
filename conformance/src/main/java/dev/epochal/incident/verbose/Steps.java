package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.MessagePattern.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one node so far, in the order in which they took effect. That is not always the
 * order of their messages, above all for the two steps of a checkpoint.
 */
final class Steps {
  final List<Event> events = new ArrayList<>();
  boolean leads;
  long stableEpoch;
  private long stableTs;

  // The two steps of the checkpoint in progress.
  private @Nullable Event begin;
  private @Nullable Event finish;

  Event add(Message message, Call call) {
    Event event = new Event(message.place(), message.micros(), leads, call);
    events.add(event);
    return event;
  }

  /** Adds a step that counts only once a later message shows that it was completed. */
  Event start(Message message, Op op) {
    Event event = add(message, Call.of(op));
    event.happened = false;
    return event;
  }

  /**
   * Adds a set for whichever of the two stable values is higher than the node's. WiredTiger logs a
   * set after releasing its lock, so the message may come after that of a later set, or of a
   * checkpoint that has already read the value.
   */
  void raise(Message message, long ts, long epoch) {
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
      add(message, Call.set(marks));
    }
  }

  /** Begins a checkpoint, ahead of any set of a higher value than those that it captured. */
  void beginCheckpoint(Match match) {
    Message message = match.message();
    long ts = match.number(1);
    long epoch = match.number(4);
    if (ts == 0 && stableTs != 0) {
      throw Gap.of(
          message.place(), "a checkpoint that ignores the stable timestamp is outside the model");
    }
    abandonCheckpoint(message);
    int at = events.size();
    for (int i = at - 1; i >= 0 && !isBarrier(events.get(i)); i--) {
      Marks marks = events.get(i).call.marks();
      at = exceeds(marks.stableTs(), ts) || exceeds(marks.stableEpoch(), epoch) ? i : at;
    }
    List<Event> later = List.copyOf(events.subList(at, events.size()));
    events.subList(at, events.size()).clear();
    raise(message, ts, epoch);
    begin = add(message, Call.checkpointBegin());
    begin.epoch = match.number(7);
    events.addAll(later);
  }

  /**
   * Handles a message that the checkpoint deferred a queue entry. If the message gives no epoch,
   * the entry was queued after the checkpoint began, so the begin moves to before that operation.
   * WiredTiger logs the begin after releasing the schema lock, and so may log the operation first.
   */
  void defer(Match match) {
    finishing(match.message());
    if (!match.text(3).isEmpty() || match.text(1).equals("UPDATE")) {
      return;
    }
    int at = events.lastIndexOf(begin);
    for (int i = events.size() - 1; i >= 0 && (i >= at || !isBarrier(events.get(i))); i--) {
      if (events.get(i).isOperation() && events.get(i).table().equals(match.text(2))) {
        events.add(Math.min(i, at), events.remove(at));
        return;
      }
    }
  }

  /**
   * Returns the checkpoint's finish step, and adds it at this message if there is none yet. The
   * step takes effect while the checkpoint walks the queue, which is earlier than the message that
   * it is complete.
   */
  Event finishing(Message message) {
    if (begin == null) {
      throw Gap.before(message, "is in a checkpoint that no line starts");
    } else if (finish == null) {
      finish = start(message, Op.CHECKPOINT_FINISH);
      finish.epoch = begin.epoch;
    }
    return finish;
  }

  void finishCheckpoint(Match match) {
    Event done = finishing(match.message());
    done.place = match.message().place();
    done.happened = true;
    done.lsn = match.number(1);
    begin = null;
    finish = null;
  }

  /**
   * Ends a checkpoint that has no completion message. That is normal if it found nothing to write,
   * and a gap in the log if it drained an entry.
   */
  void abandonCheckpoint(Message message) {
    if (finish != null && !finish.facts.isEmpty()) {
      requireNoCheckpoint(message);
    } else if (begin != null) {
      begin.happened = false;
    }
    begin = null;
    finish = null;
  }

  /** A leader logs that one checkpoint is complete before it prepares the next. */
  void requireNoCheckpoint(Message message) {
    if (begin != null) {
      throw Gap.before(message, "goes on from a checkpoint that no line completes");
    }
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
        event.call = Call.dropNoWait(event.table());
      }
    }
    return events;
  }

  /** Whether a later checkpoint cannot have begun before this step. */
  private static boolean isBarrier(Event event) {
    return event.takesTheLead() || event.is(Op.CHECKPOINT_BEGIN) || event.is(Op.CHECKPOINT_FINISH);
  }

  private static boolean exceeds(OptionalLong value, long captured) {
    return Long.compareUnsigned(value.orElse(0), captured) > 0;
  }
}

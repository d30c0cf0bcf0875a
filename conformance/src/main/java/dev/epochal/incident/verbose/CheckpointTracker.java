package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.MessagePattern.Match;
import org.jspecify.annotations.Nullable;

/** Rebuilds the begin and finish steps of the checkpoints that one node takes. */
final class CheckpointTracker {
  private final Steps steps;
  private @Nullable Event begin;
  private @Nullable Event finish;

  CheckpointTracker(Steps steps) {
    this.steps = steps;
  }

  void begin(Match match) {
    Message message = match.message();
    long ts = match.number(1);
    long epoch = match.number(4);
    if (ts == 0 && steps.stableTs != 0) {
      throw Gap.of(
          message.place(), "a checkpoint that ignores the stable timestamp is outside the model");
    }
    abandon(message);
    int at = steps.beforePassing(ts, epoch);
    int before = steps.size();
    steps.raise(at, message, ts, epoch);
    begin = steps.insert(at + steps.size() - before, message, Call.checkpointBegin());
    begin.epoch = match.number(7);
  }

  /**
   * Handles a message that the checkpoint deferred a queue entry. If the message gives no epoch,
   * the entry was queued after the checkpoint began.
   */
  void defer(Match match) {
    finishing(match.message());
    if (match.text(3).isEmpty() && !match.text(1).equals("UPDATE")) {
      steps.beginBefore(begun(match.message()), match.text(2));
    }
  }

  /**
   * Records that the checkpoint stored or removed a table. WiredTiger logs this for each of the
   * table's metadata keys, and any one of those messages is enough.
   */
  void drain(Message message, TableFact.Kind kind, String table) {
    finishing(message).addFact(kind, table);
  }

  void finish(Match match) {
    Event done = finishing(match.message());
    done.place = match.message().place();
    done.lsn = match.number(1);
    done.happened = true;
    begin = null;
    finish = null;
  }

  /**
   * Returns the checkpoint's finish step, and adds it at this message if there is none yet. The
   * step takes effect while the checkpoint walks the queue, which is earlier than the message that
   * it is complete.
   */
  Event finishing(Message message) {
    if (finish == null) {
      long epoch = begun(message).epoch;
      finish = steps.start(message, Op.CHECKPOINT_FINISH);
      finish.epoch = epoch;
    }
    return finish;
  }

  /**
   * Ends a checkpoint that has no completion message. That is normal if it found nothing to write,
   * and a gap in the log if it drained an entry.
   */
  void abandon(Message message) {
    if (finish != null && !finish.facts.isEmpty()) {
      requireComplete(message);
    } else if (begin != null) {
      begin.happened = false;
    }
    begin = null;
    finish = null;
  }

  /**
   * Reports a gap if a checkpoint is still open. A leader logs that one checkpoint is complete
   * before it prepares the next.
   */
  void requireComplete(Message message) {
    if (begin != null) {
      throw Gap.before(message, "goes on from a checkpoint that no line completes");
    }
  }

  private Event begun(Message message) {
    if (begin == null) {
      throw Gap.before(message, "is in a checkpoint that no line starts");
    }
    return begin;
  }
}

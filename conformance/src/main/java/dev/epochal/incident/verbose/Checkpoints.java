package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.Saying.Said;
import org.jspecify.annotations.Nullable;

/** Follows the checkpoints that one node takes. */
final class Checkpoints {
  private final Steps steps;
  private @Nullable Event begin;
  private @Nullable Event finish;

  Checkpoints(Steps steps) {
    this.steps = steps;
  }

  void begin(Said said) {
    Message message = said.message();
    long ts = said.number(1);
    long epoch = said.number(4);
    if (ts == 0 && steps.stableTs != 0) {
      throw Gap.of(
          message.place(), "a checkpoint that ignores the stable timestamp is outside the model");
    }
    abandon(message);
    int at = steps.beforePassing(ts, epoch);
    int before = steps.size();
    steps.raise(at, message, ts, epoch);
    begin = steps.insert(at + steps.size() - before, message, Call.checkpointBegin());
    begin.epoch = said.number(7);
  }

  /** Without an epoch, the message is about an entry that was queued after Begin. */
  void defer(Said said) {
    finishing(said.message());
    if (said.text(3).isEmpty() && !said.text(1).equals("UPDATE")) {
      steps.beginBefore(begun(said.message()), said.text(2));
    }
  }

  /** A table has a message for each of its keys, and one of them is enough. */
  void drain(Message message, Sight.Kind kind, String table) {
    finishing(message).see(kind, table);
  }

  void finish(Said said) {
    Event done = finishing(said.message());
    done.place = said.message().place();
    done.lsn = said.number(1);
    done.happened = true;
    begin = null;
    finish = null;
  }

  /** Finish takes effect as it walks the queue, some time before the checkpoint is complete. */
  Event finishing(Message message) {
    if (finish == null) {
      long epoch = begun(message).epoch;
      finish = steps.start(message, Op.CHECKPOINT_FINISH);
      finish.epoch = epoch;
    }
    return finish;
  }

  /** The node has gone on. A checkpoint that found nothing to write is never completed. */
  void abandon(Message message) {
    if (finish != null && !finish.sights.isEmpty()) {
      requireComplete(message);
    } else if (begin != null) {
      begin.happened = false;
    }
    begin = null;
    finish = null;
  }

  /** A leader readies the next checkpoint once it has said that this one is complete. */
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

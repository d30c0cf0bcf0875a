package dev.epochal.check.validate.verbose;

import dev.epochal.engine.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a process, from its start to its end: its steps as far as they show, and its errors. */
final class Run {
  final Transcript transcript;
  final Message first;
  Message last;

  /** Where its steps could no longer be followed. */
  @Nullable Gap gap;

  /** Whether a line shows the start. A run that follows another in its file has one. */
  final boolean startsHere;

  private final Errors errors;
  private final List<Message> dump = new ArrayList<>();
  private Errors.@Nullable Known death;
  private boolean dead;
  private boolean aborted;
  private boolean failed;

  Run(Message first, boolean startsHere, Errors errors) {
    this.first = first;
    this.startsHere = startsHere;
    this.errors = errors;
    last = first;
    transcript = new Transcript(first);
  }

  boolean isDead() {
    return dead;
  }

  boolean hasAborted() {
    return aborted;
  }

  boolean hasFailed() {
    return failed;
  }

  boolean showsItsStart() {
    return startsHere || transcript.showsItsStart;
  }

  void hear(Message message) {
    if (message.isError()) {
      aborted |= message.text().contains("aborting WiredTiger");
      hearError(message);
    } else {
      follow(() -> transcript.hear(message));
    }
    last = message;
  }

  /** A dump that no known death follows is an error like any other. */
  void end() {
    dump.forEach(line -> errors.addUnknown(line.place(), line.text()));
  }

  /** A panic logs its cause, then a line that every panic has, and then the abort. */
  private void hearError(Message message) {
    boolean isDump = QueueDump.isLine(message.text());
    if (dead) {
      if (isDump && death != null) {
        death.dumpLines().add(message.text());
      }
      return;
    } else if (isDump) {
      dump.add(message);
      return;
    }
    Failure failure = Failure.in(message.text()).orElse(null);
    if (failure == null) {
      errors.addUnknown(message.place(), message.text());
      dead = Errors.isDeath(message);
      failed = true;
    } else if (!failure.decision().isAWait()) {
      Errors.Known known = new Errors.Known(message.place(), failure.decision(), new ArrayList<>());
      errors.known.add(known);
      follow(() -> transcript.fail(failure, message));
      dead = failure.decision().outcome() == Outcome.Kind.PANIC;
      failed = true;
      if (dead) {
        death = known;
        dump.forEach(line -> known.dumpLines().add(line.text()));
        dump.clear();
      }
    }
  }

  private void follow(Runnable step) {
    try {
      if (gap == null) {
        step.run();
      }
    } catch (Gap e) {
      gap = e;
    }
  }
}

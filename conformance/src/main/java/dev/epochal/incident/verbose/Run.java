package dev.epochal.incident.verbose;

import dev.epochal.engine.Outcome;
import dev.epochal.incident.verbose.Saying.Said;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a process, from its start to its end: its steps as far as they show, and its errors.
 */
final class Run {
  /** How it is known that the run starts at its first message. */
  enum Start {
    UNKNOWN,
    /** A line says so, or the run follows another in its file. */
    SHOWN,
    /** The process acts as only one that has lost its state would. */
    INFERRED
  }

  final Transcript transcript;
  final Message first;
  final Start start;
  Message last;

  /** Whether it has a message of level 2 about tables. */
  boolean showsDetail;

  /** Where its steps could no longer be followed. */
  @Nullable Gap gap;

  private final Errors errors;
  private final List<Message> dump = new ArrayList<>();

  /** The error of a pickup that was busy, until a later pickup makes up for it. */
  private @Nullable Message busy;

  private Errors.@Nullable Known death;
  private boolean dead;
  private boolean aborted;
  private boolean failed;

  Run(Message first, Start start, Errors errors) {
    this.first = first;
    this.start = start;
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
    return start != Start.UNKNOWN || transcript.showsItsStart;
  }

  /** Whether this is a later part of the other run, as a rotation leaves it. */
  boolean continues(Run other) {
    return !showsItsStart()
        && !other.equals(this)
        && !other.dead
        && first.process().equals(other.last.process())
        && first.micros() >= other.last.micros();
  }

  void hear(Message message) {
    showsDetail |= message.isOfTheProtocol() && message.level().equals("DEBUG_2");
    if (message.isError()) {
      aborted |= message.isAbort();
      hearError(message);
    } else {
      Saying.in(message).ifPresent(this::hear);
    }
    last = message;
  }

  /** A dump that no known death follows, or a pickup that is never redone, is not explained. */
  void end() {
    dump.forEach(line -> errors.addUnknown(line.place(), line.text()));
    if (busy != null) {
      errors.addUnknown(busy.place(), busy.text());
    }
  }

  private void hear(Said said) {
    busy = said.saying() == Saying.PICKED_UP ? null : busy;
    follow(() -> transcript.hear(said));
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
    if (failure == null || (failure.decision().isAWait() && message.isOfAnOpen())) {
      errors.addUnknown(message.place(), message.text());
      dead = Message.tellsOfADeath(message.text());
      failed = true;
    } else if (failure.decision().isAWait()) {
      busy = busy == null ? message : busy;
    } else {
      Errors.Known known = errors.addKnown(message.place(), message.text(), failure.decision());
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

package dev.epochal.incident.verbose;

import dev.epochal.incident.verbose.MessagePattern.Match;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a node's process, from start to exit: its errors, and the steps that its messages
 * show.
 */
final class Run {
  /** The evidence that the run's first message is really the start of the process. */
  enum Start {
    UNKNOWN,
    /** A line says that the process starts, or the run follows another in the same file. */
    SHOWN,
    /** The process behaves as if it had lost its state, so it must have restarted. */
    INFERRED
  }

  final StepBuilder builder;
  final Message first;
  final Start start;
  Message last;

  /** Whether the run has a message about tables at verbose level 2. */
  boolean showsDetail;

  /** The point from which its steps could not be rebuilt, if there is one. */
  @Nullable Gap gap;

  /** Whether the process has panicked. */
  boolean dead;

  /** Whether it has logged the abort, which is the last message of a panic. */
  boolean aborted;

  boolean failed;

  private final Errors errors;
  private final List<Message> dump = new ArrayList<>();

  /** The error of a pickup that failed as busy. A later pickup that succeeds clears it. */
  private @Nullable Message busy;

  private Errors.@Nullable Known death;

  Run(Message first, Start start, Errors errors) {
    this.first = first;
    this.start = start;
    this.errors = errors;
    last = first;
    builder = new StepBuilder(first);
  }

  boolean showsItsStart() {
    return start != Start.UNKNOWN || builder.showsItsStart;
  }

  /** Whether this is really a later part of the other run, split from it by a log rotation. */
  boolean continues(Run other) {
    return !showsItsStart()
        && !other.equals(this)
        && !other.dead
        && first.process().equals(other.last.process())
        && first.micros() >= other.last.micros();
  }

  void accept(Match match) {
    Message message = match.message();
    showsDetail |= message.isOfTheProtocol() && message.level().equals("DEBUG_2");
    if (message.isError()) {
      aborted |= message.isAbort();
      acceptError(message);
    } else {
      busy = match.pattern() == MessagePattern.PICKED_UP ? null : busy;
      follow(() -> builder.accept(match));
    }
    last = message;
  }

  /**
   * Ends the run. A queue dump with no known panic after it, and a busy pickup that was never
   * redone, become unknown errors.
   */
  void end() {
    dump.forEach(line -> errors.addUnknown(line.place(), line.text()));
    if (busy != null) {
      errors.addUnknown(busy.place(), busy.text());
    }
  }

  /**
   * Handles an error. A panic logs its cause, then a generic panic message, then the abort, so only
   * the first of these is recorded.
   */
  private void acceptError(Message message) {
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
    GuardMessage failure = GuardMessage.in(message.text()).orElse(null);
    if (failure == null || (failure.decision().isAWait() && message.isOfAnOpen())) {
      errors.addUnknown(message.place(), message.text());
      dead = Message.reportsADeath(message.text());
      failed = true;
    } else if (failure.decision().isAWait()) {
      busy = busy == null ? message : busy;
    } else {
      Errors.Known known = errors.addKnown(message.place(), message.text(), failure.decision());
      follow(() -> builder.fail(failure, message));
      dead = known.isDeath();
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

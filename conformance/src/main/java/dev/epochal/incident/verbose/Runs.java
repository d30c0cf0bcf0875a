package dev.epochal.incident.verbose;

import dev.epochal.incident.verbose.Run.Start;
import dev.epochal.incident.verbose.Saying.Said;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the messages of one file into runs. A process id does not tell them apart, since in a
 * container every run has the same.
 */
final class Runs {
  /** How long a thread may take between doing something and logging it. */
  private static final long LATE_MICROS = 1_000_000;

  final List<Run> all = new ArrayList<>();

  private final Errors errors;
  private final Map<String, ProcessState> processes = new HashMap<>();
  private @Nullable Run latest;

  private static final class ProcessState {
    Run run;

    /** A run that has died, while its other threads may still log. */
    @Nullable Run dying;

    /** The message of the highest value that each kind of set has had in the run. */
    final Map<String, Said> highest = new HashMap<>();

    /** The messages of the newest pickup, until one shows that the node has kept its tables. */
    final List<Message> pickup = new ArrayList<>();

    ProcessState(Run run) {
      this.run = run;
    }
  }

  Runs(Errors errors) {
    this.errors = errors;
  }

  /** Whether the newest message is of a run that has died. */
  boolean endInADeath() {
    return latest != null && latest.isDead();
  }

  /**
   * @param announced whether mongod has just said that it opens WiredTiger
   */
  void hear(Message message, boolean announced, boolean fromMongod) {
    Optional<Said> said = message.isError() ? Optional.empty() : Saying.in(message);
    ProcessState process = processes.get(message.process());
    if (process == null) {
      process =
          start(
              message,
              announced || message.opens() || !all.isEmpty() ? Start.SHOWN : Start.UNKNOWN);
      if (fromMongod && !announced && !message.opens()) {
        process.run.gap =
            Gap.before(message, "is running, and no line says \"Opening WiredTiger\"");
      }
    } else if (announced || opensAgain(process.run, message)) {
      process = start(message, Start.SHOWN);
    } else if (process.run.isDead() && (process.run.hasAborted() || !message.isError())) {
      Run dead = process.run;
      process = start(message, Start.SHOWN);
      process.dying = dead.hasAborted() ? null : dead;
    } else if (process.dying != null && endsTheDeath(process.dying, process.run, message)) {
      all.remove(process.run);
      process.run = process.dying;
      process.dying = null;
    } else if (!fromMongod && said.isPresent() && hasForgotten(process, said.get())) {
      List<Message> earlier =
          said.get().saying() == Saying.MERGING ? process.pickup : List.<Message>of();
      process = start(earlier.isEmpty() ? message : earlier.get(0), Start.INFERRED);
      earlier.forEach(process.run::hear);
    }
    if (said.isPresent()) {
      remember(process, said.get());
    }
    latest = process.run;
    process.run.hear(message);
  }

  private ProcessState start(Message message, Start start) {
    ProcessState process = new ProcessState(new Run(message, start, errors));
    all.add(process.run);
    processes.put(message.process(), process);
    return process;
  }

  private static boolean opensAgain(Run run, Message message) {
    return message.opens()
        && !message.isError()
        && (run.isDead() || run.transcript.hasBegun())
        && !(run.last.opens() && message.session().equals(Message.OPEN) && !run.isDead());
  }

  /** The abort of the earlier run shows that what seemed a new run was its other threads. */
  private static boolean endsTheDeath(Run dying, Run next, Message message) {
    return message.isError()
        && message.isAbort()
        && !next.hasFailed()
        && message.micros() - dying.last.micros() < LATE_MICROS;
  }

  /** Whether the node acts as only one that has lost its state would. */
  private static boolean hasForgotten(ProcessState process, Said said) {
    // After a gap, the transcript no longer knows the node's role and tables.
    return process.run.gap == null
        && switch (said.saying()) {
          case SET -> setsAgain(process.highest.get(said.text(3)), said);
          case PICKING_UP -> process.run.transcript.leads();
          case MERGING ->
              !process.pickup.isEmpty()
                  && said.text(2).contains("layered:N")
                  && process.run.transcript.hasTable(said.text(1));
          default -> false;
        };
  }

  /** A stable value is logged only as it rises, though two threads may log out of turn. */
  private static boolean setsAgain(@Nullable Said highest, Said said) {
    if (highest == null || Long.compareUnsigned(said.halves(1), highest.halves(1)) > 0) {
      return false;
    }
    return said.halves(1) == highest.halves(1)
        || said.message().thread().equals(highest.message().thread())
        || said.message().micros() - highest.message().micros() > LATE_MICROS;
  }

  private static void remember(ProcessState process, Said said) {
    switch (said.saying()) {
      case SET -> {
        if (said.text(3).contains("global stable")) {
          process.highest.merge(
              said.text(3),
              said,
              (old, now) -> Long.compareUnsigned(now.halves(1), old.halves(1)) > 0 ? now : old);
        }
      }
      case PICKING_UP -> {
        process.pickup.clear();
        process.pickup.add(said.message());
      }
      case MERGING, ADOPTED -> {
        if (said.saying() == Saying.MERGING && said.text(2).contains("layered:Y")) {
          process.pickup.clear();
        } else if (!process.pickup.isEmpty()) {
          process.pickup.add(said.message());
        }
      }
      case PICKED_UP -> process.pickup.clear();
      default -> {}
    }
  }
}

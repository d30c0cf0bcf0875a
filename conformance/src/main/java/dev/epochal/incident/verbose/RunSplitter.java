package dev.epochal.incident.verbose;

import dev.epochal.incident.verbose.MessagePattern.Match;
import dev.epochal.incident.verbose.Run.Start;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Splits the messages of one file into runs. The process id is not enough for this, because in a
 * container every run has the same one.
 */
final class RunSplitter {
  /** The longest time that a thread is assumed to take between doing something and logging it. */
  private static final long LATE_MICROS = 1_000_000;

  final List<Run> all = new ArrayList<>();

  private final Errors errors;
  private final Map<String, ProcessState> processes = new HashMap<>();
  private @Nullable Run latest;

  private static final class ProcessState {
    Run run;

    /**
     * The previous run, if it has panicked and not yet aborted. Its other threads may still be
     * logging.
     */
    @Nullable Run dying;

    /**
     * For the stable timestamp and the stable epoch, the message that set the highest value in this
     * run.
     */
    final Map<String, Match> highest = new HashMap<>();

    /**
     * The messages of the pickup in progress, which move to a new run if it turns out that the node
     * had restarted. They are cleared once one shows that the node still has its tables.
     */
    final List<Match> pickup = new ArrayList<>();

    ProcessState(Run run) {
      this.run = run;
    }
  }

  RunSplitter(Errors errors) {
    this.errors = errors;
  }

  /** Whether the latest message belongs to a run that has panicked. */
  boolean endInADeath() {
    return latest != null && latest.dead;
  }

  /**
   * Adds a message to its run, and starts a new run if the message shows a restart.
   *
   * @param announced whether mongod has just logged that it is opening WiredTiger
   */
  void accept(Match match, boolean announced, boolean fromMongod) {
    Message message = match.message();
    ProcessState process = processes.get(message.process());
    if (process == null) {
      boolean opens = announced || message.opens();
      process = start(message, opens || !all.isEmpty() ? Start.SHOWN : Start.UNKNOWN);
      if (fromMongod && !opens) {
        process.run.gap =
            Gap.before(message, "is running, and no line says \"Opening WiredTiger\"");
      }
    } else if (announced || opensAgain(process.run, message)) {
      process = start(message, Start.SHOWN);
    } else if (process.run.dead && (process.run.aborted || !message.isError())) {
      Run dead = process.run;
      process = start(message, Start.SHOWN);
      process.dying = dead.aborted ? null : dead;
    } else if (process.dying != null && endsTheDeath(process.dying, process.run, message)) {
      all.remove(process.run);
      process.run = process.dying;
      process.dying = null;
    } else if (!fromMongod && showsLostState(process, match)) {
      List<Match> earlier = match.pattern() == MessagePattern.MERGING ? process.pickup : List.of();
      process = start(earlier.isEmpty() ? message : earlier.get(0).message(), Start.INFERRED);
      earlier.forEach(process.run::accept);
    }
    remember(process, match);
    latest = process.run;
    process.run.accept(match);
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
        && (run.dead || run.builder.hasBegun())
        && !(run.last.opens() && message.session().equals(Message.OPEN) && !run.dead);
  }

  /**
   * Whether this message is the dying run's abort. If so, what looked like a new run was only that
   * run's other threads.
   */
  private static boolean endsTheDeath(Run dying, Run next, Message message) {
    return message.isError()
        && message.isAbort()
        && !next.failed
        && message.micros() - dying.last.micros() < LATE_MICROS;
  }

  /**
   * Whether the message could only come from a node that has lost its state, and so has restarted.
   */
  private static boolean showsLostState(ProcessState process, Match match) {
    // After a gap the node's role and tables are unknown, so nothing can be inferred.
    return process.run.gap == null
        && switch (match.pattern()) {
          case SET -> setsAgain(process.highest.get(match.text(3)), match);
          case PICKING_UP -> process.run.builder.steps.leads;
          case MERGING ->
              !process.pickup.isEmpty()
                  && match.text(2).contains("layered:N")
                  && process.run.builder.tables.contains(match.text(1));
          default -> false;
        };
  }

  /**
   * Whether a stable value was set again or lowered. WiredTiger logs one only when it rises, so
   * that shows a restart, unless two threads merely logged out of order.
   */
  private static boolean setsAgain(@Nullable Match highest, Match match) {
    return highest != null
        && !rises(highest, match)
        && (match.fromHalves(1) == highest.fromHalves(1)
            || match.message().thread().equals(highest.message().thread())
            || match.message().micros() - highest.message().micros() > LATE_MICROS);
  }

  private static boolean rises(@Nullable Match highest, Match match) {
    return highest == null || Long.compareUnsigned(match.fromHalves(1), highest.fromHalves(1)) > 0;
  }

  private static void remember(ProcessState process, Match match) {
    switch (match.pattern()) {
      case SET -> {
        if (match.text(3).contains("global stable")
            && rises(process.highest.get(match.text(3)), match)) {
          process.highest.put(match.text(3), match);
        }
      }
      case PICKING_UP -> {
        process.pickup.clear();
        process.pickup.add(match);
      }
      case MERGING, ADOPTED -> {
        if (match.pattern() == MessagePattern.MERGING && match.text(2).contains("layered:Y")) {
          process.pickup.clear();
        } else if (!process.pickup.isEmpty()) {
          process.pickup.add(match);
        }
      }
      case PICKED_UP -> process.pickup.clear();
      default -> {}
    }
  }
}

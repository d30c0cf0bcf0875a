package dev.epochal.incident.verbose;

import dev.epochal.incident.log.Line;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Thrown at the line from which a node's steps can no longer be rebuilt. */
final class Gap extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final String JOIN = "Join rotated files into one, oldest first.";

  /** Whether a file has any line of the kind that is missing, or null if no line is missing. */
  private final transient @Nullable Predicate<NodeLog> hasSuchLines;

  private Gap(Line place, String what, @Nullable Predicate<NodeLog> hasSuchLines) {
    super(place + ": " + what + ".", null, false, false);
    this.hasSuchLines = hasSuchLines;
  }

  /** Returns a gap that needs no further explanation. */
  static Gap of(Line place, String cause) {
    return new Gap(place, cause, null);
  }

  /** Returns a gap for an action whose earlier steps are not in the log. */
  static Gap before(Message message, String action) {
    return before(message, action, log -> true);
  }

  /** The same, where those steps are logged only under a verbose setting that may have been off. */
  static Gap before(Message message, String action, Predicate<NodeLog> hasSuchLines) {
    return new Gap(message.place(), "the node " + action, hasSuchLines);
  }

  /** Finds the first gap in the logs, and explains its most likely cause. */
  static Optional<String> explainFirst(List<NodeLog> logs) {
    for (NodeLog log : logs) {
      if (log.damage != null) {
        return Optional.ofNullable(log.damage.getMessage());
      }
    }
    // The parts of a rotated log would otherwise be read as two nodes, each with part of the state.
    List<Run> runs = logs.stream().flatMap(log -> log.runs.all.stream()).toList();
    for (Run run : logs.stream().flatMap(log -> log.runs.all.stream().limit(1)).toList()) {
      for (Run earlier : runs) {
        if (run.continues(earlier)) {
          String cause = run.first.place() + ": this goes on from " + earlier.last.place();
          return Optional.of(cause + ", in the same process. " + JOIN);
        }
      }
    }
    for (NodeLog log : logs) {
      for (Run run : log.runs.all) {
        if (run.gap != null) {
          return Optional.of((run.gap.getMessage() + " " + run.gap.cause(log, run, logs)).strip());
        }
      }
    }
    return Optional.empty();
  }

  private String cause(NodeLog log, Run run, List<NodeLog> logs) {
    if (hasSuchLines == null) {
      return "";
    } else if (log.timeGoesBack != null) {
      return "Time goes back at "
          + log.timeGoesBack
          + ", so files were joined there. Give each node a file, with its oldest part first.";
    } else if (run.start == Run.Start.INFERRED) {
      return "The process seems to restart at "
          + run.first.place()
          + ". If it restarts earlier, put a line \"Opening WiredTiger\" there, with the quotes. If"
          + " it does not restart, the file holds two nodes' lines: give each node a file.";
    }
    String lost =
        run.showsItsStart()
            ? "A line before it is lost, or the node restarted and no line says so."
            : "Its log starts midway, or a line is lost. " + JOIN;
    if (hasSuchLines.test(log)) {
      return lost;
    } else if (run.showsItsStart()) {
      return "No line of that kind is in the file. "
          + VerboseLog.SETTING
          + " If it ran so, a line is lost.";
    }
    return logs.stream().anyMatch(hasSuchLines)
        ? lost + " If the file is whole, its node lacks a verbose setting that the others have."
        : lost + " If the file is whole, a setting was off. " + VerboseLog.SETTING;
  }
}

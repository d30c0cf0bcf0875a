package dev.epochal.incident.verbose;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the first gap in the logs, and explains its most likely cause. */
final class GapDiagnosis {
  private static final String JOIN = "Join rotated files into one, oldest first.";

  private GapDiagnosis() {}

  static Optional<String> first(List<NodeLog> logs) {
    return Stream.of(
            logs.stream().flatMap(log -> Stream.ofNullable(log.damage)).map(Gap::getMessage),
            logs.stream().flatMap(log -> rotations(log, logs)),
            logs.stream().flatMap(log -> inRuns(log, logs)))
        .flatMap(each -> each)
        .findFirst();
  }

  /**
   * Detects the parts of a rotated log that were given as separate files. They would otherwise be
   * read as two nodes, each with only part of the state.
   */
  private static Stream<String> rotations(NodeLog log, List<NodeLog> logs) {
    return log.runs.all.stream()
        .limit(1)
        .flatMap(
            run ->
                logs.stream()
                    .flatMap(other -> other.runs.all.stream())
                    .filter(run::continues)
                    .map(
                        earlier ->
                            "%s: this goes on from %s, in the same process. %s"
                                .formatted(run.first.place(), earlier.last.place(), JOIN)));
  }

  private static Stream<String> inRuns(NodeLog log, List<NodeLog> logs) {
    return log.runs.all.stream()
        .flatMap(
            run ->
                Stream.ofNullable(run.gap)
                    .map(
                        gap ->
                            (gap.getMessage() + " " + cause(log, run, gap.missing, logs)).strip()));
  }

  private static String cause(NodeLog log, Run run, Gap.Missing missing, List<NodeLog> logs) {
    if (missing == Gap.Missing.NOTHING) {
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
    if (has(log, missing)) {
      return lost;
    } else if (run.showsItsStart()) {
      return "No line of that kind is in the file. "
          + VerboseLog.SETTING
          + " If it ran so, a line is lost.";
    }
    return lost
        + (logs.stream().anyMatch(other -> has(other, missing))
            ? " If the file is whole, its node lacks a verbose setting that the others have."
            : " If the file is whole, a setting was off. " + VerboseLog.SETTING);
  }

  private static boolean has(NodeLog log, Gap.Missing kind) {
    return switch (kind) {
      case DETAIL -> log.showsDetail();
      case TIMESTAMPS -> log.showsTimestamps;
      case LINES, NOTHING -> true;
    };
  }
}

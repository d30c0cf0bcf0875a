package dev.epochal.incident.verbose;

import static java.util.Objects.requireNonNull;

import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.Log;
import dev.epochal.report.Section;
import dev.epochal.support.BadInput;
import dev.epochal.support.LineFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * The verbose logs of all the nodes of a cluster: their errors, and the history that they show
 * together.
 */
public final class VerboseLog {
  /** How far the nodes' clocks are assumed to differ, unless the user says otherwise. */
  public static final Duration USUAL_CLOCK_SKEW = Duration.ofSeconds(5);

  static final String SETTING =
      "Run WiredTiger with verbose=[disaggregated_storage:2,timestamp:1], and with schema_epoch:2"
          + " too if it has that category.";

  private static final int MAX_FAILURES = 20;

  private final List<NodeLog> logs;
  private final List<NodeRuns> nodes = new ArrayList<>();
  private final Errors errors;
  private final Optional<String> gap;
  private final Timeline timeline;

  private VerboseLog(List<NodeLog> logs, Errors errors, Duration skew) {
    this.logs = logs;
    this.errors = errors;
    for (NodeLog log : logs) {
      if (!log.recognised) {
        throw new BadInput(
            log.file + ": has no line of WiredTiger's or mongod's, so its node cannot be checked");
      }
      nodes.addAll(NodeRuns.in(log, nodeName(log.file)));
    }
    gap = Gap.explainFirst(logs);
    Stream<NodeRuns> rebuilt =
        nodes.stream().filter(node -> gap.isEmpty() && !node.runs().isEmpty());
    timeline = new Timeline(rebuilt.map(NodeRuns::steps).toList(), skew);
  }

  /**
   * Reads the files. It returns nothing for a single file with no line from WiredTiger or mongod,
   * which may be a recorded log instead.
   */
  public static Optional<VerboseLog> of(List<LineFile> files, Duration skew) {
    Errors errors = new Errors();
    Map<NodeLog.Identity, Line> seen = new HashMap<>();
    List<NodeLog> logs = files.stream().map(file -> new NodeLog(file, errors, seen)).toList();
    return logs.size() == 1 && !logs.get(0).recognised
        ? Optional.empty()
        : Optional.of(new VerboseLog(logs, errors, skew));
  }

  public Errors errors() {
    return errors;
  }

  public Timeline timeline() {
    return timeline;
  }

  /** Returns the reason why there is no history to check against the spec, if there is none. */
  public Optional<String> obstacle() {
    if (gap.isPresent() || timeline.isWorthChecking()) {
      return gap;
    }
    return silence()
        .or(() -> Optional.of("no line shows a create or a drop, so there is nothing to check."));
  }

  /** Returns a message if some node's log shows too little to tell what that node did. */
  public Optional<String> silence() {
    return nodes.stream().flatMap(node -> node.silence().stream()).findFirst();
  }

  /** Returns whatever in the logs the replay cannot use, the most serious first. */
  public Stream<String> unread() {
    Stream<Line> cutOff = logs.stream().flatMap(log -> Stream.ofNullable(log.cutOff)).limit(1);
    return Stream.concat(
        Stream.concat(errors.unknown(), silence().stream()),
        cutOff.map(place -> place + ": " + Log.CUT_OFF));
  }

  /** Lists the errors that are guards of the spec. There must be at least one. */
  public Section failures() {
    List<List<Object>> rows = new ArrayList<>();
    for (Errors.Known each : errors.known.stream().limit(MAX_FAILURES).toList()) {
      String node = nodeName(each.place().file());
      rows.add(Section.row(each.place().toString(), node, each.decision().toString(), each.text()));
    }
    String guard = requireNonNull(errors.gravest()).decision().guard();
    return Section.of("failures", "Failures in the logs")
        .notes(List.of("For the shortest histories that end in it: epochal find --guard " + guard))
        .table(List.of("Line", "Node", "Failure", "Message"), rows.stream());
  }

  /** Lists what the logs do not show, and how the user can make them show it. */
  public Section unchecked() {
    List<List<Object>> rows = new ArrayList<>();
    for (NodeLog log : logs) {
      if (!log.showsTimestamps) {
        String what = "The stable values and boundaries that " + log.file + " set";
        rows.add(Section.row(what, "verbose=[timestamp:1]"));
      }
      log.runs.all.stream()
          .filter(run -> run.start == Run.Start.INFERRED)
          .findFirst()
          .map(run -> "That the node restarts at " + run.first.place() + ", as it seems to")
          .ifPresent(what -> rows.add(Section.row(what, "mongod's own log, or a new process id")));
    }
    timeline.addUnchecked((what, remedy) -> rows.add(Section.row(what, remedy)));
    String recorder = "no setting; a recorder of JSON Lines";
    rows.add(Section.row("Rows, and each promise and obligation about them", recorder));
    rows.add(Section.row("Prunes, holds, ids, busy drops, skipped checkpoints", recorder));
    rows.add(Section.row("That a node stopped at its last line, a leader above all", recorder));
    return Section.of("unchecked", "Not checked")
        .table(List.of("What", "What would show it"), rows.stream());
  }

  /**
   * Returns warnings about logs that may lack their start, which could make a correct node seem
   * wrong.
   */
  public List<String> doubts() {
    long work = timeline.firstWorkMicros();
    return logs.stream()
        .flatMap(log -> log.runs.all.stream())
        .filter(run -> !run.showsItsStart() && run.first.micros() >= work)
        .map(
            run ->
                run.first.place()
                    + ": no line shows that the node starts here. If its log was rotated, the"
                    + " missing lines may be what is wrong.")
        .toList();
  }

  /**
   * Names a node after its file. The folder and the extensions are left out if the name is unique
   * without them.
   */
  private String nodeName(String file) {
    return logs.stream().filter(other -> stem(other.file).equals(stem(file))).count() == 1
        ? stem(file)
        : file;
  }

  private static String stem(String file) {
    return FilenameUtils.getBaseName(file.replaceFirst("\\.(gz|xz|bz2)$", ""));
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.support.BadInput;
import dev.epochal.support.LineFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The logs of a cluster's nodes: their errors, and the history that they show together. */
public final class VerboseLog {
  /** How far the nodes' clocks are taken to differ, unless the user says otherwise. */
  public static final Duration USUAL_CLOCK_SKEW = Duration.ofSeconds(5);

  static final String SETTING =
      "Run WiredTiger with verbose=[disaggregated_storage:2,timestamp:1], and with schema_epoch:2"
          + " too if it has that category.";

  /** Something that the logs do not show, and what would. */
  public record Blind(String what, String remedy) {}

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
    gap = Gaps.first(logs);
    timeline =
        new Timeline(
            nodes.stream()
                .filter(node -> gap.isEmpty() && !node.runs().isEmpty())
                .map(NodeRuns::steps)
                .toList(),
            skew);
  }

  /** Nothing, if the one file has no line of WiredTiger's or mongod's. */
  public static Optional<VerboseLog> of(List<LineFile> files, Duration skew) {
    Errors errors = new Errors();
    Repeats repeats = new Repeats();
    List<NodeLog> logs = files.stream().map(file -> new NodeLog(file, errors, repeats)).toList();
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

  /** Why there is no history to put to the spec, if so. */
  public Optional<String> obstacle() {
    if (gap.isPresent() || timeline.isWorthChecking()) {
      return gap;
    }
    return silence()
        .or(() -> Optional.of("no line shows a create or a drop, so there is nothing to check."));
  }

  /** Why a node may have done anything without a trace, if so. */
  public Optional<String> silence() {
    return nodes.stream().flatMap(node -> node.silence().stream()).findFirst();
  }

  /** A last line that may have been cut off, and so could not be read. */
  public Optional<Place> cutOff() {
    return logs.stream().flatMap(log -> Stream.ofNullable(log.cutOff)).findFirst();
  }

  public List<Blind> blind() {
    List<Blind> blind = new ArrayList<>();
    for (NodeLog log : logs) {
      if (!log.showsTimestamps) {
        blind.add(
            new Blind(
                "The stable values and boundaries that " + log.file + " set",
                "verbose=[timestamp:1]"));
      }
      log.runs.all.stream()
          .filter(run -> run.start == Run.Start.INFERRED)
          .findFirst()
          .ifPresent(
              run ->
                  blind.add(
                      new Blind(
                          "That the node restarts at " + run.first.place() + ", as it seems to",
                          "mongod's own log, or a new process id")));
    }
    blind.addAll(timeline.blind());
    return blind;
  }

  /** What may make sound nodes seem to do wrong. */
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

  /** The name of the node that logged this line. */
  public String nodeAt(Place place) {
    return nodeName(place.file());
  }

  /** The file's name without its folder and endings, if that tells it from the others. */
  private String nodeName(String file) {
    return logs.stream().filter(other -> stem(other.file).equals(stem(file))).count() == 1
        ? stem(file)
        : file;
  }

  private static String stem(String file) {
    return FilenameUtils.getBaseName(file.replaceFirst("\\.(gz|xz|bz2)$", ""));
  }
}

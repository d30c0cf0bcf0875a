package dev.epochal.check.validate.verbose;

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
  private final Errors errors;
  private final Timeline timeline;

  private VerboseLog(List<NodeLog> logs, Errors errors, Duration skew) {
    this.logs = logs;
    this.errors = errors;
    List<List<Event>> nodes = new ArrayList<>();
    for (NodeLog log : logs) {
      if (!log.recognised) {
        throw new BadInput(
            log.file + ": has no line of WiredTiger's or mongod's, so its node cannot be checked");
      }
      nodes.addAll(log.nodes(nodeName(log.file)));
    }
    timeline = new Timeline(gap().isPresent() ? List.of() : nodes, skew);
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
    if (gap().isPresent() || timeline.isWorthChecking()) {
      return gap();
    }
    return silence()
        .or(() -> Optional.of("no line shows a create or a drop, so there is nothing to check."));
  }

  /** Why a node may have done anything without a trace, if so. */
  public Optional<String> silence() {
    return logs.stream().flatMap(log -> log.silence().stream()).findFirst();
  }

  /** A last line that may have been cut off, and so could not be read. */
  public Optional<Place> cutOff() {
    return logs.stream().flatMap(log -> Stream.ofNullable(log.cutOff)).findFirst();
  }

  public List<Blind> blind() {
    return Stream.concat(
            logs.stream()
                .filter(log -> !log.showsTimestamps)
                .map(
                    log ->
                        new Blind(
                            "The stable values and boundaries that " + log.file + " set",
                            "verbose=[timestamp:1]")),
            timeline.blind().stream())
        .toList();
  }

  /** What may make sound nodes seem to do wrong. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    long work = timeline.firstWorkMicros();
    for (NodeLog log : logs) {
      doubts.addAll(log.doubts(logs));
      log.runs.all.stream()
          .filter(run -> !run.showsItsStart() && run.first.micros() >= work)
          .map(
              run ->
                  run.first.place()
                      + ": no line shows that the node starts here. If its log was rotated, the"
                      + " missing lines may be what is wrong.")
          .forEach(doubts::add);
    }
    return doubts;
  }

  /** The name of the node whose file has this line. */
  public String nodeAt(Place place) {
    return nodeName(place.file());
  }

  private Optional<String> gap() {
    return logs.stream().flatMap(log -> log.gap(logs).stream()).findFirst();
  }

  /** The file's name without its folder and endings, if that tells it from the others. */
  private String nodeName(String file) {
    return logs.stream().filter(other -> stem(other.file).equals(stem(file))).count() == 1
        ? stem(file) : file;
  }

  private static String stem(String file) {
    return FilenameUtils.getBaseName(file.replaceFirst("\\.(gz|xz|zst|bz2|lz4|lzma|Z)$", ""));
  }
}

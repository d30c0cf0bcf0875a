package dev.epochal.check.validate.verbose;

import dev.epochal.engine.Op;
import dev.epochal.support.LineFile;
import dev.epochal.support.NoVerdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;

/** The history that the logs of a cluster's nodes show together. */
public final class VerboseLog {
  static final String SETTING =
      "Run WiredTiger with verbose=[disaggregated_storage:2,timestamp:1], and with schema_epoch:2"
          + " too if it has that category.";

  /** Something that the logs do not show, and what would. */
  public record Blind(String what, String remedy) {}

  private final List<String> warnings = new ArrayList<>();
  private final List<Blind> blind = new ArrayList<>();
  private final List<Message> unsureStarts = new ArrayList<>();
  private final Interleaving merged;
  private final boolean startsInLegacyMode;

  private VerboseLog(List<LineFile> files, List<NodeLog> logs) {
    List<List<Event>> nodes = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      nodes.addAll(logs.get(i).nodes(nodeName(files.get(i), files)));
      warnings.addAll(logs.get(i).warnings);
      survey(files.get(i), logs.get(i));
    }
    Optional<Prehistory> before = Prehistory.of(nodes);
    startsInLegacyMode = before.filter(Prehistory::isLegacy).isPresent();
    before.ifPresent(
        past -> {
          nodes.add(past.events());
          blind.add(
              new Blind(
                  "All before the checkpoint that " + past.base().place + " adopts",
                  "the logs of the leaders until then"));
        });
    merged = new Interleaving(nodes);
    if (merged.stop == null && merged.order.stream().noneMatch(VerboseLog::isWorthChecking)) {
      throw new NoVerdict(
          "no line shows a create, a drop or a failure of the protocol. " + SETTING);
    }
  }

  /** Nothing, if the one file has no line of WiredTiger's or mongod's. */
  public static Optional<VerboseLog> of(List<LineFile> files) {
    List<NodeLog> logs = files.stream().map(NodeLog::new).toList();
    return logs.size() == 1 && !logs.get(0).recognised
        ? Optional.empty()
        : Optional.of(new VerboseLog(files, logs));
  }

  /** Hands over each step, for as long as the reader wants more. */
  public void read(Predicate<Shown> reader) {
    Map<String, Set<String>> last = new HashMap<>();
    Set<String> newest = Set.of();
    for (int i = 0; i < merged.order.size(); i++) {
      Event event = merged.order.get(i);
      if (event.writesCheckpoint()) {
        newest = Shown.stored(last.getOrDefault(event.node, Set.of()), event);
      }
      if (event.writesCheckpoint() || event.readsCheckpoint()) {
        last.put(event.node, newest);
      } else if (event.is(Op.OPEN_FOLLOWER)) {
        last.remove(event.node);
      }
      if (event.replayable && !reader.test(Shown.of(i, event, newest))) {
        return;
      }
    }
    if (merged.stop != null) {
      throw new NoVerdict(merged.stop);
    }
  }

  /** The refusals and panics whose calls are not known. Their moves mean nothing but the node. */
  public List<Shown> unreplayedFailures() {
    return IntStream.range(0, merged.order.size())
        .filter(i -> !merged.order.get(i).replayable)
        .mapToObj(i -> Shown.of(i, merged.order.get(i), Set.of()))
        .toList();
  }

  public boolean startsInLegacyMode() {
    return startsInLegacyMode;
  }

  public List<String> warnings() {
    return warnings;
  }

  public List<Blind> blind() {
    return blind;
  }

  /** The first lines of the logs that begin after the cluster's work, and show no start. */
  public List<Place> unsureStarts() {
    long work =
        merged.order.stream()
            .filter(event -> event.isOperation() || event.writesCheckpoint())
            .mapToLong(event -> event.micros)
            .min()
            .orElse(Long.MAX_VALUE);
    return unsureStarts.stream()
        .filter(first -> first.micros() >= work)
        .map(Message::place)
        .toList();
  }

  private void survey(LineFile file, NodeLog log) {
    List<Transcript> used =
        log.transcripts.stream().filter(transcript -> transcript.showsTheProtocol).toList();
    if (used.isEmpty()) {
      warnings.add(file.name() + " shows no step, and was left out.");
      blind.add(new Blind("The node of " + file.name(), "verbose=[disaggregated_storage:2]"));
    } else if (used.stream().noneMatch(transcript -> transcript.showsTimestamps)) {
      blind.add(
          new Blind(
              "The stable values and boundaries that " + file.name() + " set",
              "verbose=[timestamp:1]"));
    }
    used.stream()
        .filter(transcript -> !transcript.showsItsStart)
        .forEach(transcript -> unsureStarts.add(transcript.first));
  }

  private static boolean isWorthChecking(Event event) {
    return (event.isOperation() && !event.node.equals(Prehistory.NODE))
        || !event.decision.guard().isEmpty();
  }

  /** The file's name without its folder and endings, if that tells it from the others. */
  private static String nodeName(LineFile file, List<LineFile> all) {
    return all.stream().filter(other -> stem(other).equals(stem(file))).count() == 1
        ? stem(file)
        : file.name();
  }

  private static String stem(LineFile file) {
    return FilenameUtils.getBaseName(Strings.CS.removeEnd(file.name(), ".gz"));
  }
}

package dev.epochal.incident;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.incident.WiredTigerMessages.Said;
import dev.epochal.report.Report;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A file of WiredTiger's messages for each node, in one of the three styles. */
final class VerboseLogs {
  enum Style {
    PLAIN,
    JSON,
    MONGOD
  }

  static final String NOISE =
      "{\"t\":{\"$date\":\"2026-10-01T10:00:00.000+00:00\"},\"s\":\"I\",\"c\":\"NETWORK\","
          + "\"id\":22943,\"ctx\":\"listener\",\"msg\":\"Connection accepted\",\"attr\":{\"n\":7}}";

  final Map<String, List<String>> files = new TreeMap<>();

  /** For each step, the places of its messages. */
  final List<List<String>> places = new ArrayList<>();

  /** How far each node's clock is ahead, in microseconds. */
  final Map<String, Long> skew = new HashMap<>();

  private final Style style;
  private final WiredTigerMessages messages = new WiredTigerMessages();
  private final Map<String, Integer> processes = new HashMap<>();
  private long micros = 1_790_000_000_000_000L;

  VerboseLogs(Style style) {
    this.style = style;
  }

  VerboseLogs of(Trace trace) {
    trace.events().forEach(event -> add(event.move(), event.observed()));
    return this;
  }

  VerboseLogs onTheJavaEngine(List<Move> moves) {
    JavaEngine engine = new JavaEngine(Rules.CURRENT);
    moves.forEach(move -> add(move, engine.apply(move, places.size() + 1L)));
    return this;
  }

  /** Leaves out the nodes that only opened and set, since their files would get no verdict. */
  VerboseLogs withoutIdleNodes() {
    files
        .values()
        .removeIf(lines -> lines.stream().noneMatch(line -> line.matches(".*(DEBUG_2|ERROR).*")));
    return this;
  }

  /** Gives every run of every node the same process id, as containers do. */
  VerboseLogs inContainers() {
    files
        .values()
        .forEach(lines -> lines.replaceAll(line -> line.replaceAll("\\d+:0x7f", "1:0x7f")));
    return this;
  }

  Map<String, String> texts() {
    Map<String, String> texts = new TreeMap<>();
    files.forEach((name, lines) -> texts.put(name, String.join("\n", lines) + "\n"));
    return texts;
  }

  Report validate(boolean mixed) {
    return validate(texts(), mixed);
  }

  static Report validate(Map<String, String> texts, boolean mixed) {
    try (Scratch scratch = Scratch.open()) {
      List<Path> paths = new ArrayList<>();
      texts.forEach(
          (name, text) -> {
            paths.add(scratch.folder().resolve(name));
            TextFile.write(scratch.folder().resolve(name), text);
          });
      return Logs.VALIDATION.run(paths, mixed);
    }
  }

  private void add(Move move, Observation observed) {
    String file = move.node() + ".log";
    List<String> lines = files.computeIfAbsent(file, unused -> new ArrayList<>());
    if (move.opens()) {
      processes.put(move.node(), 4_000 + places.size());
      lines.add(
          style == Style.MONGOD
              ? NOISE.replace("Connection accepted", "Opening WiredTiger")
              : "starting");
    }
    List<String> written = new ArrayList<>();
    for (Said said : messages.of(move, observed)) {
      micros += 137;
      lines.add(
          line(said, micros + skew.getOrDefault(move.node(), 0L), processes.get(move.node())));
      written.add(file + ":" + lines.size());
    }
    places.add(written);
  }

  private String line(Said said, long time, int process) {
    String thread = process + ":0x7f00";
    if (style == Style.PLAIN) {
      return "[%d:%06d][%s], WT_SESSION.call: [WT_VERB_%s][%s]: %s"
          .formatted(
              time / 1_000_000,
              time % 1_000_000,
              thread,
              said.category(),
              said.level(),
              said.text());
    }
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("ts_sec", time / 1_000_000)
            .put("ts_usec", time % 1_000_000)
            .put("thread", thread)
            .put("session_name", "WT_SESSION.call")
            .put("category", "WT_VERB_" + said.category())
            .put("verbose_level", said.level())
            .put("msg", said.text());
    return style == Style.JSON
        ? json.toString()
        : NOISE
            .replace("Connection accepted", "WiredTiger message")
            .replace("\"n\":7", "\"message\":" + json);
  }
}

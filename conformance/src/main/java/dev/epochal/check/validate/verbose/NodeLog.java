package dev.epochal.check.validate.verbose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.support.LineFile;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One file: a transcript for each time that a node was started in it. */
final class NodeLog {
  /** What mongod logs as it starts the engine. */
  private static final String OPENING = "\"Opening WiredTiger\"";

  final List<Transcript> transcripts = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  /** Whether any line is WiredTiger's or mongod's, of use or not. */
  boolean recognised;

  private final String file;
  private final Map<String, Transcript> running = new HashMap<>();
  private boolean opening;

  NodeLog(LineFile log) {
    file = log.name();
    log.read(
        (bytes, length, number, ended) -> {
          read(new String(bytes, 0, length, UTF_8), number, ended);
          return true;
        });
  }

  /** Each node's steps. Processes that overlap in the file are different nodes. */
  List<List<Event>> nodes(String name) {
    Map<String, List<Event>> nodes = new LinkedHashMap<>();
    int busyUntil = 0;
    for (Transcript transcript : transcripts) {
      if (transcript.showsTheProtocol) {
        boolean overlaps = transcript.first.place().line() < busyUntil;
        String node = overlaps ? name + "." + transcript.first.process() : name;
        busyUntil = overlaps ? busyUntil : transcript.last.place().line();
        nodes.computeIfAbsent(node, unused -> new ArrayList<>()).addAll(transcript.end(node));
      }
      Message death = transcript.unknownDeath;
      if (death != null) {
        warnings.add(
            death.place()
                + ": the node dies of something that the model does not have: "
                + Words.printable(death.text(), 200));
      }
    }
    return List.copyOf(nodes.values());
  }

  private void read(String line, int number, boolean ended) {
    if (!line.contains(Message.MARK)) {
      opening |= line.contains(OPENING);
      recognised = recognised || opening || line.contains("{\"t\":{\"$date\"");
      return;
    }
    recognised = true;
    if (!Message.mayMatter(line)) {
      return;
    }
    Place place = new Place(file, number);
    if (ended || isWhole(place, line)) {
      Message message = Message.parse(place, line);
      transcriptOf(message, line.contains("\"attr\"")).hear(message);
    } else {
      warnings.add(place + ", the last line, may be cut off and was not checked.");
    }
  }

  /** Two plain messages still read well when they are cut, and then say something else. */
  private static boolean isWhole(Place place, String line) {
    try {
      return Saying.in(Message.parse(place, line))
          .filter(said -> !line.contains("\"category\""))
          .filter(said -> said.saying() == Saying.PUBLISHED || said.saying() == Saying.QUEUED_PART)
          .isEmpty();
    } catch (NoVerdict e) {
      return false;
    }
  }

  private Transcript transcriptOf(Message message, boolean fromMongod) {
    Transcript current = running.get(message.process());
    boolean opens = opening || message.opens() || message.text().startsWith("Did not find any");
    if (current == null && fromMongod && !opening) {
      throw Transcript.gap(message, "is running, and no line before says " + OPENING);
    } else if (current == null || (opens && current.hasBegun())) {
      current = new Transcript(message, opens || !transcripts.isEmpty());
      running.put(message.process(), current);
      transcripts.add(current);
    }
    opening = false;
    return current;
  }
}

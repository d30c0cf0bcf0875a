package dev.epochal.check.validate.verbose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.check.validate.verbose.Saying.Said;
import dev.epochal.support.LineFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file: a run for each time that a node was started in it, and what keeps it from a verdict. */
final class NodeLog {
  final String file;
  final Runs runs;

  /** Whether any line is WiredTiger's or mongod's, or an error. */
  boolean recognised;

  boolean showsTimestamps;

  /** The last line, if it may have been cut off. */
  @Nullable Place cutOff;

  private final Errors errors;
  private final Repeats repeats;
  private final Map<String, Long> clocks = new HashMap<>();
  private @Nullable Gap damage;
  private @Nullable Place timeGoesBack;
  private boolean showsDetail;
  private boolean announced;

  NodeLog(LineFile log, Errors errors, Repeats repeats) {
    file = log.name();
    this.errors = errors;
    this.repeats = repeats;
    runs = new Runs(errors);
    log.read(
        (bytes, length, number, ended) -> {
          read(LogLine.of(new Place(file, number), new String(bytes, 0, length, UTF_8)), ended);
          return true;
        });
    runs.all.forEach(Run::end);
  }

  /** Each node's steps. Runs that overlap, in the file or in time, are of different nodes. */
  List<List<Event>> nodes(String name) {
    List<List<Event>> nodes = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<Message> ends = new ArrayList<>();
    for (Run run : runs.all) {
      int node = 0;
      while (node < nodes.size() && !follows(run.first, ends.get(node))) {
        node++;
      }
      if (node == nodes.size()) {
        String own = name + "." + run.first.process();
        names.add(node == 0 ? name : names.contains(own) ? own + "." + node : own);
        nodes.add(new ArrayList<>());
        ends.add(run.last);
      }
      ends.set(node, run.last);
      nodes.get(node).addAll(run.transcript.end(names.get(node), run.last));
    }
    return nodes;
  }

  /** Why its steps cannot be followed, if so. */
  Optional<String> gap(List<NodeLog> others) {
    if (damage != null) {
      return Optional.ofNullable(damage.getMessage());
    }
    for (Run run : runs.all) {
      if (run.gap != null) {
        return Optional.of((run.gap.getMessage() + " " + cause(run, run.gap, others)).strip());
      }
    }
    return Optional.empty();
  }

  /** Why the node may have done anything without a trace, if so. */
  Optional<String> silence() {
    return showsDetail
        ? Optional.empty()
        : Optional.of(
            file
                + " has no message about tables, so what its node did is not known. If the file"
                + " is whole, that category was off. "
                + VerboseLog.SETTING);
  }

  /** What may make a sound node seem to do wrong. */
  List<String> doubts(List<NodeLog> others) {
    List<String> doubts = new ArrayList<>();
    for (Place place : runs.inferred) {
      doubts.add(place + ": the node is taken to restart here, since it has lost its state.");
    }
    misjoin(others).ifPresent(doubts::add);
    return doubts;
  }

  private String cause(Run run, Gap gap, List<NodeLog> others) {
    if (gap.missing == Gap.Missing.NOTHING) {
      return "";
    }
    boolean unset =
        (gap.missing == Gap.Missing.DETAIL && !showsDetail)
            || (gap.missing == Gap.Missing.TIMESTAMPS && !showsTimestamps);
    String lines =
        !runs.inferred.isEmpty()
            ? "The process seems to restart at "
                + runs.inferred.get(0)
                + ". If it does not, the file holds two nodes' lines: give each node a file."
            : run.showsItsStart()
                ? "A line before it is lost."
                : "Its log starts midway, or a line is lost. Join rotated files into one, oldest"
                    + " first.";
    return misjoin(others)
        .orElse(
            unset
                ? "No line of that kind is in the file. "
                    + VerboseLog.SETTING
                    + " If it was, the file starts midway or a line is lost."
                : lines);
  }

  private Optional<String> misjoin(List<NodeLog> others) {
    if (timeGoesBack != null) {
      return Optional.of(
          "Time goes back at "
              + timeGoesBack
              + ", so files were joined there. Give each node a file, with its oldest part first.");
    }
    return others.stream()
        .filter(this::continues)
        .findFirst()
        .map(
            other ->
                file
                    + " continues the process of "
                    + other.file
                    + ". Join rotated files into one, oldest first.");
  }

  private boolean continues(NodeLog other) {
    if (runs.all.isEmpty() || other.runs.all.isEmpty() || other.file.equals(file)) {
      return false;
    }
    Run run = runs.all.get(0);
    Message end = other.runs.all.get(other.runs.all.size() - 1).last;
    return !run.showsItsStart()
        && run.first.process().equals(end.process())
        && run.first.micros() >= end.micros();
  }

  private static boolean follows(Message start, Message end) {
    return end.place().precedes(start.place()) && end.micros() <= start.micros();
  }

  private void read(LogLine line, boolean ended) {
    try {
      Message message = line.message().orElse(null);
      if (!ended && (message == null ? line.isOnlyAStart() : mayBeCut(line, message))) {
        cutOff = line.place();
      } else if (message != null) {
        recognised = true;
        hear(message, line.isMongods());
      } else {
        announced |= line.announcesAnOpen();
        recognised = recognised || line.isMongods();
        noteAnyError(line);
      }
    } catch (Gap gap) {
      recognised = true;
      noteAnyError(line);
      if (!ended) {
        cutOff = line.place();
      } else if (damage == null) {
        damage = gap;
      }
    }
  }

  /** What follows a death is mongod's or the shell's account of it. */
  private void noteAnyError(LogLine line) {
    if (line.isError() && (announced || !runs.endInADeath())) {
      errors.addUnknown(line.place(), line.gist());
      // A recorded run may hold such words in its values.
      recognised |= !line.text().stripLeading().startsWith("{");
    }
  }

  private void hear(Message message, boolean fromMongod) {
    if (!message.isError()
        && !message.opens()
        && !message.isOfTheProtocol()
        && !message.isOfTimestamps()) {
      return;
    }
    showsTimestamps |= message.isOfTimestamps();
    showsDetail |= message.isOfTheProtocol() && message.level().equals("DEBUG_2");
    if (message.isError() || Saying.in(message).isPresent()) {
      Long before = clocks.put(message.thread(), message.micros());
      boolean goesBack = before != null && message.micros() < before;
      timeGoesBack = timeGoesBack == null && goesBack ? message.place() : timeGoesBack;
      repeats.refuse(message, goesBack);
    }
    runs.hear(message, announced, fromMongod);
    announced = false;
  }

  /** Two plain messages still read well when they are cut, and then say something else. */
  private static boolean mayBeCut(LogLine line, Message message) {
    Saying saying = message.isError() ? null : Saying.in(message).map(Said::saying).orElse(null);
    return line.text().stripTrailing().endsWith(message.text())
        && (saying == Saying.PUBLISHED
            || (saying == Saying.QUEUED_PART && "stable: <none>".startsWith(message.text())));
  }
}

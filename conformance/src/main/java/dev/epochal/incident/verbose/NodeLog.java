package dev.epochal.incident.verbose;


import dev.epochal.incident.verbose.Saying.Said;
import dev.epochal.support.LineFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one file, into a run for each time that a node was started in it. */
final class NodeLog {
  final String file;
  final Runs runs;

  /** Whether any line is WiredTiger's or mongod's, or an error. */
  boolean recognised;

  boolean showsTimestamps;

  /** The last line, if it may have been cut off. */
  @Nullable Place cutOff;

  /** The first line that could not be read. */
  @Nullable Gap damage;

  /** The first message that is older than the one before it of its thread. */
  @Nullable Place timeGoesBack;

  private final Errors errors;
  private final Repeats repeats;
  private final Map<String, Long> clocks = new HashMap<>();
  private boolean announced;

  NodeLog(LineFile log, Errors errors, Repeats repeats) {
    file = log.name();
    this.errors = errors;
    this.repeats = repeats;
    runs = new Runs(errors);
    log.read(
        (text, number, terminated) -> {
          read(LogLine.of(new Place(file, number), text), terminated);
          return true;
        });
    runs.all.forEach(Run::end);
  }

  boolean showsDetail() {
    return runs.all.stream().anyMatch(run -> run.showsDetail);
  }

  private void read(LogLine line, boolean terminated) {
    try {
      Message message = line.message().orElse(null);
      if (!terminated && (message == null ? line.isOnlyAStart() : mayBeCut(line, message))) {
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
      if (!terminated) {
        cutOff = line.place();
      } else if (damage == null) {
        damage = gap;
      }
    }
  }

  /** What follows a death is mongod's or the shell's account of it. */
  private void noteAnyError(LogLine line) {
    if (line.isError() && (announced || !runs.endInADeath())) {
      errors.add(line.place(), line.gist());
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

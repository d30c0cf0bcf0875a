package dev.epochal.incident.verbose;

import dev.epochal.incident.verbose.MessagePattern.Match;
import dev.epochal.support.LineFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one log file, and splits it into a run for each time that a node was started. */
final class NodeLog {
  final String file;
  final RunSplitter runs;

  /** Whether the file has a line from WiredTiger or mongod, or an error. */
  boolean recognised;

  boolean showsTimestamps;

  /** The last line, if it may have been cut off. */
  @Nullable Place cutOff;

  /** The first line that could not be read. */
  @Nullable Gap damage;

  /** The first message whose time is earlier than that of its thread's previous message. */
  @Nullable Place timeGoesBack;

  private final Errors errors;
  private final DuplicateCheck repeats;
  private final Map<String, Long> clocks = new HashMap<>();
  private boolean announced;

  NodeLog(LineFile log, Errors errors, DuplicateCheck repeats) {
    file = log.name();
    this.errors = errors;
    this.repeats = repeats;
    runs = new RunSplitter(errors);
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
        accept(message, line.isFromMongod());
      } else {
        announced |= line.announcesAnOpen();
        recognised = recognised || line.isFromMongod();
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

  /**
   * Records the line if it is an error. Errors that follow a panic are skipped, because they are
   * only mongod or the shell reporting that panic.
   */
  private void noteAnyError(LogLine line) {
    if (line.isError() && (announced || !runs.endInADeath())) {
      errors.add(line.place(), line.gist());
      // A line of JSON Lines may have such words in its values, and does not make the file a
      // verbose log.
      recognised |= !line.text().stripLeading().startsWith("{");
    }
  }

  private void accept(Message message, boolean fromMongod) {
    if (!message.isError()
        && !message.opens()
        && !message.isOfTheProtocol()
        && !message.isOfTimestamps()) {
      return;
    }
    showsTimestamps |= message.isOfTimestamps();
    if (message.isError() || MessagePattern.in(message).isPresent()) {
      Long before = clocks.put(message.thread(), message.micros());
      boolean goesBack = before != null && message.micros() < before;
      timeGoesBack = timeGoesBack == null && goesBack ? message.place() : timeGoesBack;
      repeats.refuse(message, goesBack);
    }
    runs.accept(message, announced, fromMongod);
    announced = false;
  }

  /**
   * Whether a last line with no line ending may have been cut. Two kinds of plain message still
   * parse when they are cut, but with another meaning: a publish loses digits of its epoch, and
   * "stable: &lt;none&gt;" seems to describe a stable part.
   */
  private static boolean mayBeCut(LogLine line, Message message) {
    MessagePattern pattern =
        message.isError() ? null : MessagePattern.in(message).map(Match::pattern).orElse(null);
    return line.text().stripTrailing().endsWith(message.text())
        && (pattern == MessagePattern.PUBLISHED
            || (pattern == MessagePattern.QUEUED_PART
                && "stable: <none>".startsWith(message.text())));
  }
}

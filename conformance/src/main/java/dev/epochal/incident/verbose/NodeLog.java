package dev.epochal.incident.verbose;

import dev.epochal.incident.log.Line;
import dev.epochal.incident.verbose.MessagePattern.Match;
import dev.epochal.support.BadInput;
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
  @Nullable Line cutOff;

  /** The first line that could not be read. */
  @Nullable Gap damage;

  /** The first message whose time is earlier than that of its thread's previous message. */
  @Nullable Line timeGoesBack;

  /** What tells one message from all others. */
  record Identity(long micros, String thread, int textHash) {}

  /** Where each message was first seen, in this file or another. */
  private final Map<Identity, Line> seen;

  private final Errors errors;
  private final Map<String, Long> clocks = new HashMap<>();
  private boolean announced;

  NodeLog(LineFile log, Errors errors, Map<Identity, Line> seen) {
    file = log.name();
    this.errors = errors;
    this.seen = seen;
    runs = new RunSplitter(errors);
    log.read(
        (text, number, terminated) -> {
          read(LogLine.of(new Line(file, number), text), terminated);
          return true;
        });
    runs.all.forEach(Run::end);
  }

  boolean showsDetail() {
    return runs.all.stream().anyMatch(run -> run.showsDetail);
  }

  private void read(LogLine line, boolean terminated) {
    try {
      Match match = line.message().map(MessagePattern::in).orElse(null);
      if (!terminated && (match == null ? line.isOnlyAStart() : mayBeCut(line, match))) {
        cutOff = line.place();
      } else if (match != null) {
        recognised = true;
        accept(match, line.isFromMongod());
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

  private void accept(Match match, boolean fromMongod) {
    Message message = match.message();
    if (!message.isError() && !message.opens() && !message.mayShowAStep()) {
      return;
    }
    showsTimestamps |= message.isOfTimestamps();
    if (message.isError() || match.pattern() != MessagePattern.OTHER) {
      Long before = clocks.put(message.thread(), message.micros());
      boolean goesBack = before != null && message.micros() < before;
      timeGoesBack = timeGoesBack == null && goesBack ? message.place() : timeGoesBack;
      // These come for every table at every pickup, so remembering them would take too much memory.
      if (match.pattern() != MessagePattern.MERGING) {
        refuseRepeat(message, goesBack);
      }
    }
    runs.accept(match, announced, fromMongod);
    announced = false;
  }

  /**
   * Refuses a message that has already been read, since a second copy of a log would be taken for
   * another node. Within one file, a repeat can be real unless time goes back there: WiredTiger may
   * log the same text about a table twice in a microsecond.
   */
  private void refuseRepeat(Message message, boolean goesBack) {
    Identity identity =
        new Identity(message.micros(), message.thread().intern(), message.text().hashCode());
    Line earlier = seen.putIfAbsent(identity, message.place());
    if (earlier == null) {
      return;
    }
    String same = message.place() + ": the same message as " + earlier;
    if (!earlier.file().equals(file)) {
      throw new BadInput(same + ", so one node is given twice. Give one file for each node");
    } else if (goesBack || message.isOfTimestamps()) {
      throw new BadInput(
          same + ", so a part of the log is given twice. Take out the lines that repeat");
    }
  }

  /**
   * Whether a last line with no line ending may have been cut. Two kinds of plain message still
   * parse when they are cut, but with another meaning: a publish loses digits of its epoch, and
   * "stable: &lt;none&gt;" seems to describe a stable part.
   */
  private static boolean mayBeCut(LogLine line, Match match) {
    String text = match.message().text();
    return line.text().stripTrailing().endsWith(text)
        && (match.pattern() == MessagePattern.PUBLISHED
            || (match.pattern() == MessagePattern.QUEUED_PART
                && "stable: <none>".startsWith(text)));
  }
}

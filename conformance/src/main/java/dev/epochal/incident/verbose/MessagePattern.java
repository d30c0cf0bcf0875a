package dev.epochal.incident.verbose;

import dev.epochal.incident.log.Line;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The formats of the WiredTiger messages that show a step. Each gives only as much of the message
 * as is needed. {@code %s} matches text, {@code %u} a decimal number, and {@code %t} a 64-bit
 * number that is printed as two 32-bit halves.
 */
enum MessagePattern {
  QUEUED(
      "Scheduled copying disaggregated metadata for table \"%s\" (stable URI \"%s\") with %s op"),
  QUEUED_NO_PART("stable: <none>"),
  QUEUED_PART("stable: "),
  CANCELLED("Dequeued unpublished op for table \"%s\" instead"),
  PUBLISHED("Publishing metadata operation %s for table \"%s\" to schema epoch %u"),
  SET("Timestamp %t: %s$"),
  BOUNDARY_TS("Updated global step down timestamp to %t"),
  BOUNDARY_EPOCH("Updated global step down disaggregated schema epoch to %t"),
  BEGUN(
      "Starting disaggregated storage checkpoint with timestamp: %u %t, stable schema epoch: %u %t"
          + " and write schema epoch: %u "),
  DEFERRED("Defer metadata operation %s for table \"%s\"%s$"),
  STORED("CREATE disaggregated shared metadata: key=\"%s\" value"),
  REMOVED("REMOVE disaggregated shared metadata: key=\"%s\" value"),
  FINISHED("Completed disaggregated storage checkpoint: lsn=%u, "),
  LEADING("Begin next disaggregated storage checkpoint"),
  NO_CHECKPOINT("Did not find any complete checkpoint to pick up at startup"),
  PICKING_UP("Picking up disaggregated storage checkpoint: metadata_lsn=%u%s$"),
  MERGING("Reconciling metadata for \"%s\": Local=[%s] Shared=[%s]"),
  ADOPTED("Inserted new key to the local metadata \"%s\": "),
  PICKED_UP("Finished picking up disaggregated storage checkpoint: metadata_lsn=%u"),
  STEPPING_UP("Stepping up to the leader mode"),
  BUILT("Created missing stable table \"%s\" "),
  STEPPED_UP("Step up completed"),
  STEPPING_DOWN("Stepping down to the follower mode"),
  STEPPED_DOWN("Step down completed"),
  /** Any message that shows no step. */
  OTHER("");

  /**
   * A message that matched a pattern. Its values are numbered from 1, in the order of the format.
   */
  record Match(MessagePattern pattern, Message message, MatchResult values) {
    String text(int index) {
      return values.group(index);
    }

    long number(int index) {
      return MessagePattern.number(message.place(), text(index));
    }

    /** Reads a {@code %t}, whose halves are the values at {@code index} and {@code index + 1}. */
    long fromHalves(int index) {
      return number(index) << Integer.SIZE | number(index + 1);
    }
  }

  private final String opening;
  private final Pattern regex;

  MessagePattern(String format) {
    opening = StringUtils.substringBefore(format.replace("%t", "(%"), '%');
    regex =
        Pattern.compile(
            StringUtils.replaceEach(
                Pattern.quote(format),
                new String[] {"%s", "%u", "%t", "$"},
                new String[] {"\\E(.*?)\\Q", "\\E(\\d+)\\Q", "(\\E(\\d+), (\\d+)\\Q)", "\\E$\\Q"}));
  }

  /**
   * Matches a message against the patterns. One that starts like a pattern and then fails to match
   * is a gap, because skipping it could lose a step.
   */
  static Match in(Message message) {
    String text = message.mayShowAStep() ? message.text() : "";
    MessagePattern pattern =
        Stream.of(values()).filter(each -> text.startsWith(each.opening)).findFirst().orElseThrow();
    Matcher matcher = pattern.regex.matcher(text);
    if (!matcher.lookingAt()) {
      throw Gap.of(
          message.place(), "this message is cut short, or its wording is of another version");
    }
    return new Match(pattern, message, matcher.toMatchResult());
  }

  /** Whether the text, which may be cut short, could be the start of one of these messages. */
  static boolean mayStart(String text) {
    return Stream.of(values())
        .filter(pattern -> pattern != OTHER)
        .anyMatch(pattern -> text.startsWith(pattern.opening) || pattern.opening.startsWith(text));
  }

  static long number(Line place, String digits) {
    try {
      return Long.parseUnsignedLong(digits);
    } catch (NumberFormatException e) {
      throw Gap.of(place, "this message is damaged: a number does not fit in 64 bits");
    }
  }
}

package dev.epochal.incident.verbose;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The messages that show a step, each as far as it is read. {@code %s} is text, {@code %u} a
 * decimal number, and {@code %t} a number in two 32-bit halves.
 */
enum Saying {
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
  STEPPED_DOWN("Step down completed");

  /** A message, and its values in the order of the format, counted from 1. */
  record Said(Saying saying, Message message, MatchResult values) {
    String text(int index) {
      return values.group(index);
    }

    long number(int index) {
      return Saying.number(message.place(), text(index));
    }

    /** A {@code %t} takes two places. */
    long halves(int index) {
      return number(index) << Integer.SIZE | number(index + 1);
    }
  }

  private final String opening;
  private final Pattern pattern;

  Saying(String format) {
    opening = StringUtils.substringBefore(format.replace("%t", "(%"), '%');
    pattern =
        Pattern.compile(
            StringUtils.replaceEach(
                Pattern.quote(format),
                new String[] {"%s", "%u", "%t", "$"},
                new String[] {"\\E(.*?)\\Q", "\\E(\\d+)\\Q", "(\\E(\\d+), (\\d+)\\Q)", "\\E$\\Q"}));
  }

  /** To skip a message that starts as a known one does would be to lose a step. */
  static Optional<Said> in(Message message) {
    if (!message.isOfTheProtocol() && !message.isOfTimestamps()) {
      return Optional.empty();
    }
    for (Saying saying : values()) {
      if (message.text().startsWith(saying.opening)) {
        Matcher matcher = saying.pattern.matcher(message.text());
        if (!matcher.lookingAt()) {
          throw Gap.of(
              message.place(), "this message is cut short, or its wording is of another version");
        }
        return Optional.of(new Said(saying, message, matcher.toMatchResult()));
      }
    }
    return Optional.empty();
  }

  /** Whether the text starts as one of these does, as far as it goes. */
  static boolean mayStart(String text) {
    return Stream.of(values())
        .anyMatch(saying -> text.startsWith(saying.opening) || saying.opening.startsWith(text));
  }

  static long number(Place place, String digits) {
    try {
      return Long.parseUnsignedLong(digits);
    } catch (NumberFormatException e) {
      throw Gap.of(place, "this message is damaged: a number does not fit in 64 bits");
    }
  }
}

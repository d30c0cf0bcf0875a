package dev.epochal.incident.verbose;

import dev.epochal.support.BadInput;
import java.util.HashMap;
import java.util.Map;

/** Refuses a message that has been read before, since a copy of a node would seem a second node. */
final class Repeats {
  private record Identity(long micros, String thread, int textHash) {}

  private final Map<Identity, Place> seen = new HashMap<>();

  /**
   * @param goesBack whether it is older than the line before it, without which one file may well
   *     say the same of a table twice in a microsecond
   */
  void refuse(Message message, boolean goesBack) {
    // These come for every table at every pickup, and would outnumber the steps.
    if (message.text().startsWith("Reconciling")) {
      return;
    }
    Place place = message.place();
    Place earlier =
        seen.putIfAbsent(
            new Identity(message.micros(), message.thread().intern(), message.text().hashCode()),
            place);
    if (earlier != null && !earlier.file().equals(place.file())) {
      throw new BadInput(
          place
              + ": the same message as "
              + earlier
              + ", so one node is given twice. Give one file for each node");
    } else if (earlier != null && (goesBack || message.isOfTimestamps())) {
      throw new BadInput(
          place
              + ": the same message as "
              + earlier
              + ", so a part of the log is given twice. Take out the lines that repeat");
    }
  }
}

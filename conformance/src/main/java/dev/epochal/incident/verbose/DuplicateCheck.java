package dev.epochal.incident.verbose;

import dev.epochal.support.BadInput;
import java.util.HashMap;
import java.util.Map;

/**
 * Refuses a message that has already been read. A second copy of a node's log would otherwise be
 * taken for another node.
 */
final class DuplicateCheck {
  private record Identity(long micros, String thread, int textHash) {}

  private final Map<Identity, Place> seen = new HashMap<>();

  /**
   * Throws if the message is a duplicate.
   *
   * @param goesBack whether its time is earlier than that of its thread's previous message. Within
   *     one file, a repeat with no such jump can be real, since WiredTiger may log the same text
   *     about a table twice in a microsecond.
   */
  void refuse(Message message, boolean goesBack) {
    // These are logged for every table at every pickup, so remembering them would take too much
    // memory.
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

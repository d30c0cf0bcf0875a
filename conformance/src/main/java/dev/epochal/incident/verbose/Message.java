package dev.epochal.incident.verbose;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One message of WiredTiger's.
 *
 * @param micros the time on the node's own clock
 * @param thread the ids of the process and of the thread, with a colon between
 * @param session the name of the session, which is mostly that of the running call
 */
record Message(
    Place place,
    long micros,
    String thread,
    String session,
    String category,
    boolean isError,
    String level,
    String text) {
  static final String TIMESTAMP = "WT_VERB_TIMESTAMP";
  static final List<String> PROTOCOL =
      List.of("WT_VERB_DISAGGREGATED_STORAGE", "WT_VERB_SCHEMA_EPOCH");
  static final String OPEN = "wiredtiger_open";

  private static final Pattern DEATH =
      Pattern.compile("must exit and restart|library panic|assertion failed|aborting WiredTiger");

  String process() {
    return StringUtils.substringBefore(thread, ':');
  }

  /** Whether wiredtiger_open was running. */
  boolean opens() {
    return session.equals(OPEN)
        || text.startsWith("opening the WiredTiger library")
        || text.startsWith("Did not find any complete checkpoint")
        || (isOfAnOpen() && text.startsWith("Picking up"));
  }

  /** Whether its session is one of those on which wiredtiger_open runs. */
  boolean isOfAnOpen() {
    return session.equals(OPEN) || session.equals("connection");
  }

  /** What stands in quotes is a name or a configuration, and tells of nothing. */
  static boolean tellsOfADeath(String text) {
    return DEATH.matcher(text).find() && DEATH.matcher(text.replaceAll("\"[^\"]*\"", "")).find();
  }

  boolean isAbort() {
    return text.contains("aborting WiredTiger");
  }

  boolean isOfTheProtocol() {
    return PROTOCOL.contains(category);
  }

  boolean isOfTimestamps() {
    return category.equals(TIMESTAMP);
  }
}

package dev.epochal.check.validate.verbose;

import java.util.List;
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

  String process() {
    return StringUtils.substringBefore(thread, ':');
  }

  /** Whether wiredtiger_open was running. */
  boolean opens() {
    return session.equals(OPEN)
        || text.startsWith("opening the WiredTiger library")
        || text.startsWith("Did not find any complete checkpoint")
        || (session.equals("connection") && text.startsWith("Picking up"));
  }

  boolean isOfTheProtocol() {
    return PROTOCOL.contains(category);
  }

  boolean isOfTimestamps() {
    return category.equals(TIMESTAMP);
  }
}

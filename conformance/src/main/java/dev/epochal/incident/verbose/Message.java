package dev.epochal.incident.verbose;

import dev.epochal.incident.log.Line;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One message that WiredTiger logged.
 *
 * @param micros the time on the node's own clock
 * @param thread the process id and the thread id, separated by a colon
 * @param session the session's name, which is usually the name of the running API call
 */
record Message(
    Line place,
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

  /** Whether the message shows that wiredtiger_open was running. */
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

  /**
   * Whether a text reports that the process is dying. Quoted parts are ignored, because they are
   * table names or configuration.
   */
  static boolean reportsADeath(String text) {
    return DEATH.matcher(text).find() && DEATH.matcher(text.replaceAll("\"[^\"]*\"", "")).find();
  }

  boolean isAbort() {
    return text.contains("aborting WiredTiger");
  }

  boolean mayShowAStep() {
    return !isError && (isOfTheProtocol() || isOfTimestamps());
  }

  boolean isOfTheProtocol() {
    return PROTOCOL.contains(category);
  }

  boolean isOfTimestamps() {
    return category.equals(TIMESTAMP);
  }
}

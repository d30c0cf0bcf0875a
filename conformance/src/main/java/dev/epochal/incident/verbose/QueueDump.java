package dev.epochal.incident.verbose;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The state that WiredTiger prints before some panics: one table's queue entries, the node's epochs
 * and its role.
 *
 * @param states the states that the node may have had before the call, in the format of a recorded
 *     log
 */
public record QueueDump(List<String> states) {
  private static final String TABLE_LINE = "Queued shared metadata operations for table ";
  private static final String STATE_LINE = "Shared metadata queue (excl. parked): ";
  private static final String ENTRY_FORM =
      "(CREATE|REMOVE|UPDATE)@(\\d+|<unpublished>)((?: (?:parked|deferred|in_step_down_window"
          + "|before_stable_epoch|no_stable_metadata))*+)";
  private static final Pattern ENTRY = Pattern.compile(ENTRY_FORM);
  private static final Pattern TABLE =
      Pattern.compile(
          TABLE_LINE
              + ".*? \\((\\d{1,9}) total, \\d+ parked\\): (none|(?:"
              + ENTRY_FORM
              + "(?:; )?){1,16})");
  private static final Pattern STATE =
      Pattern.compile(
          Pattern.quote(STATE_LINE)
              + ".*?; stable schema epoch=(\\d+), last checkpoint schema epoch=(\\d+),"
              + " step-down schema epoch=(\\d+), (leader|follower)");

  /**
   * A checkpoint may have drained entries before it panicked, and the dump lacks those. Up to this
   * many unknown entries are tried.
   */
  private static final int MAX_DRAINED = 3;

  static boolean isLine(String text) {
    return text.startsWith(TABLE_LINE) || text.startsWith(STATE_LINE);
  }

  /**
   * Finds the first dump in a text, which may have been pasted with its line prefixes, or wrapped.
   */
  public static Optional<QueueDump> in(String pasted) {
    String text = StringUtils.normalizeSpace(pasted);
    ObjectNode state = JsonNodeFactory.instance.objectNode();
    Matcher node = STATE.matcher(text);
    boolean mayHaveDrained = true;
    if (node.find()) {
      state.put("role", node.group(4)).put("stableEpoch", node.group(1));
      state.put("stepDownEpoch", node.group(3)).putObject("last").put("epoch", node.group(2));
      mayHaveDrained = !node.group(1).equals(node.group(2));
    }
    List<String> states = new ArrayList<>();
    Matcher table = TABLE.matcher(text);
    List<MatchResult> entries =
        table.find() ? ENTRY.matcher(table.group(2)).results().toList() : null;
    if (entries != null && entries.size() == Integer.parseInt(table.group(1))) {
      ArrayNode queue = state.putObject("queue").putArray("t");
      entries.stream()
          .filter(entry -> !entry.group(1).equals("UPDATE"))
          .forEach(entry -> add(queue, entry));
      for (int drained = 0; drained <= (mayHaveDrained ? MAX_DRAINED : 0); drained++) {
        states.add(state.toString());
        queue.insertObject(0);
      }
    } else if (!state.isEmpty()) {
      states.add(state.toString());
    }
    return states.isEmpty() ? Optional.empty() : Optional.of(new QueueDump(states));
  }

  private static void add(ArrayNode queue, MatchResult printed) {
    String flags = printed.group(3);
    ObjectNode entry =
        queue
            .addObject()
            .put("kind", printed.group(1))
            .put("epoch", StringUtils.strip(printed.group(2), "<>"))
            .put("inWindow", flags.contains("in_step_down_window"));
    if (printed.group(1).equals("CREATE")) {
      entry.put("beforeEpochs", flags.contains("before_stable_epoch"));
      // The dump has no ids, so each entry gets a distinct one.
      entry.put("id", flags.contains("no_stable_metadata") ? 0 : queue.size());
    }
  }
}

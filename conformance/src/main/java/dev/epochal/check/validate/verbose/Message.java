package dev.epochal.check.validate.verbose;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.support.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One message of WiredTiger's, whether it was written plain, as JSON, or inside a line of mongod's.
 *
 * @param micros the time on the node's own clock
 * @param process the id of the process
 * @param opens whether wiredtiger_open was running
 */
record Message(
    Place place,
    long micros,
    String process,
    boolean opens,
    String category,
    String level,
    String text) {
  /** Every message has this, and few other lines do. */
  static final String MARK = "WT_VERB_";

  private static final String OPEN = "wiredtiger_open";
  private static final String TIMESTAMP = MARK + "TIMESTAMP";
  private static final List<String> PROTOCOL =
      List.of(MARK + "DISAGGREGATED_STORAGE", MARK + "SCHEMA_EPOCH");

  /** What follows is configuration, of which nothing is needed. */
  private static final int MAX_TEXT = 2_000;

  private static final Pattern PLAIN =
      Pattern.compile(
          "\\[(\\d{1,12}):(\\d{1,6})]\\[(\\d+):[^]]{0,40}](.{0,2000}?)"
              + "\\[(WT_VERB_\\w+)]\\[(\\w+)]:");

  /** Whether a line may bear on the history. It spares the others a parse. */
  static boolean mayMatter(String line) {
    return PROTOCOL.stream().anyMatch(line::contains)
        || line.contains(TIMESTAMP)
        || line.contains("ERROR")
        || line.contains(OPEN);
  }

  /** A line that has the mark. Whatever stands before the message is ignored. */
  static Message parse(Place place, String line) {
    Matcher plain = PLAIN.matcher(line);
    if (!line.contains("\"category\"") && plain.find()) {
      String text = line.substring(plain.end());
      if (text.contains("[" + MARK) && !line.contains("\"attr\"")) {
        throw place.noVerdict(
            "two messages run into each other. Give each node a file of its own.");
      }
      return new Message(
          place,
          Long.parseLong(plain.group(1)) * 1_000_000 + Long.parseLong(plain.group(2)),
          plain.group(3),
          plain.group(4).contains(OPEN),
          plain.group(5),
          plain.group(6),
          gist(line.contains("\"attr\"") ? text.replace("\\\"", "\"") : text));
    }
    JsonNode json = object(place, line);
    if (!json.has("msg") || !json.has("ts_sec")) {
      throw place.noVerdict(
          "a part of this message is missing. If mongod cut it, raise its maxLogSizeKB.");
    }
    return new Message(
        place,
        json.path("ts_sec").asLong() * 1_000_000 + json.path("ts_usec").asLong(),
        StringUtils.substringBefore(json.path("thread").asText(), ':'),
        json.path("session_name").asText().equals(OPEN),
        json.path("category").asText(),
        json.path("verbose_level").asText(),
        gist(json.path("msg").asText()));
  }

  boolean isError() {
    return level.equals("ERROR");
  }

  boolean isOfTheProtocol() {
    return PROTOCOL.contains(category);
  }

  boolean isOfTimestamps() {
    return category.equals(TIMESTAMP);
  }

  private static JsonNode object(Place place, String line) {
    String damaged = "this message is damaged: it is cut short, or mixed with another line.";
    try {
      JsonNode message =
          Json.OWN
              .readTree(line.substring(Math.max(0, line.indexOf("{\""))))
              .findParent("category");
      if (message == null || StringUtils.countMatches(line, "\"category\"") > 1) {
        throw place.noVerdict(damaged);
      }
      return message;
    } catch (JsonProcessingException e) {
      throw place.noVerdict(damaged);
    }
  }

  private static String gist(String text) {
    return StringUtils.truncate(text, MAX_TEXT).strip();
  }
}

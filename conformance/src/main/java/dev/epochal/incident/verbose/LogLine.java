package dev.epochal.incident.verbose;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import dev.epochal.support.TextFile;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A line of a node's log, which WiredTiger, mongod or any other program may have written. */
record LogLine(Place place, String text) {
  private static final String MARK = "WT_VERB_";

  /** What follows is configuration, of which nothing is needed. */
  private static final int MAX_TEXT = 2_000;

  private static final String TIME_AND_THREAD = "\\[(\\d{1,12}):(\\d{1,6})]\\[(\\d+:[^]]{0,40})]";
  private static final String CATEGORY_AND_LEVEL = "\\[(WT_VERB_\\w+)]\\[(\\w+)]:";
  private static final Pattern PLAIN =
      Pattern.compile(TIME_AND_THREAD + "(.{0,2000}?)" + CATEGORY_AND_LEVEL);
  private static final Pattern PIECE_OF_A_MESSAGE =
      Pattern.compile(
          String.join(
              "|", TIME_AND_THREAD, CATEGORY_AND_LEVEL, "\"ts_sec\" ?:", "\"verbose_level\" ?:"));
  private static final Pattern START_OF_A_LINE = Pattern.compile("\\[\\d+:?\\d*]?(\\[[^]]*)?$");
  private static final Pattern HARMLESS_LEVEL = Pattern.compile("WARNING|NOTICE|INFO|DEBUG(_\\d)?");
  private static final Pattern MENTION =
      Pattern.compile("[^\\[]*\\[WT_VERB_\\w+]\\[(" + HARMLESS_LEVEL + ")]:");
  private static final Pattern SEVERITY = Pattern.compile("\"s\" ?: ?\"(\\w+)\"");

  /** As a terminal, JSON, cat -v and syslog spell them. */
  private static final Pattern COLOUR =
      Pattern.compile("(\\e|\\\\u001[bB]|\\^\\[|#033)(\\[[0-9;:]*[mK]|\\(B)");

  private static final Pattern CONTROL = Pattern.compile("[\\x01-\\x08\\x0e-\\x19\\x1c-\\x1f]");

  /** Without colours, no-break spaces, a truncation's zeros, and a container's JSON around it. */
  static LogLine of(Place place, String raw) {
    if (raw.indexOf(TextFile.UNDECODABLE) >= 0 && CONTROL.matcher(raw).find()) {
      throw BadInput.at(
          place.file(), place.line(), "binary data, where text was expected. Unpack it first");
    }
    String text =
        raw.replace("\0", "").replace('\u00a0', ' ').replace(TextFile.UNDECODABLE, '\uFFFD');
    if (text.indexOf('\033') >= 0 || text.contains("[0m") || text.contains("[m")) {
      text = COLOUR.matcher(text).replaceAll("");
    }
    JsonNode inner = text.startsWith("{\"log\":") ? json(text).path("log") : null;
    return new LogLine(place, inner != null && inner.isTextual() ? inner.asText().strip() : text);
  }

  boolean isMongods() {
    return text.contains("\"$date\"") && SEVERITY.matcher(text).find();
  }

  /** What mongod logs as it starts the engine. */
  boolean announcesAnOpen() {
    return text.contains("\"Opening WiredTiger\"");
  }

  /** Whether a line that holds no message of WiredTiger's tells of an error. */
  boolean isError() {
    // Two lines of mongod's may have run into each other. Only the first "s" of each is its own.
    return isMongods()
        ? Stream.of(StringUtils.splitByWholeSeparator(text, "{\"t\":"))
            .flatMap(part -> SEVERITY.matcher(part).results().limit(1))
            .anyMatch(severity -> severity.group(1).matches("[EF]"))
        : FailureWords.areIn(text);
  }

  /** Whether it breaks off before it could show what it is. */
  boolean isOnlyAStart() {
    return START_OF_A_LINE.matcher(text).lookingAt()
        || (text.startsWith("{") && json(text).isMissingNode());
  }

  /** The line from where it says something, if it is mongod's. */
  String gist() {
    return text.substring(isMongods() ? Math.max(0, text.indexOf("\"msg\"")) : 0).strip();
  }

  /** Its message, plain or as JSON, alone or inside a line of mongod's or after any prefix. */
  Optional<Message> message() {
    if (!text.contains(MARK) && !text.contains("][") && !text.contains("\"ts_sec\"")) {
      return Optional.empty();
    }
    int object = text.indexOf("{\"");
    Matcher plain = PLAIN.matcher(text);
    // A header after the start of an object may be quoted inside it.
    if (plain.find()
        && (object < 0
            || plain.start() < object
            || !json(text.substring(object, plain.start())).isMissingNode())) {
      return Optional.of(plain(plain));
    }
    JsonNode json = object < 0 ? MissingNode.getInstance() : json(text.substring(object));
    if (json.isMissingNode() || StringUtils.countMatches(text, "\"ts_sec\":") > 1) {
      if (PIECE_OF_A_MESSAGE.matcher(text).find() && mayMatter()) {
        throw Gap.of(place, "this message is damaged: it is cut short, or mixed with another line");
      }
      return Optional.empty();
    } else if (!isMongods()) {
      return json.has("ts_sec") || json.has("verbose_level")
          ? Optional.of(structured(json, false))
          : quoted(json, false);
    } else if (!json.path("msg").asText().startsWith("WiredTiger")) {
      return Optional.empty();
    }
    JsonNode inner = json.path("attr").path("message");
    return inner.isObject()
        ? Optional.of(structured(inner, isError()))
        : quoted(json.path("attr"), isError());
  }

  /** A message that is a string in a field. */
  private Optional<Message> quoted(JsonNode object, boolean isError) {
    return object
        .valueStream()
        .filter(JsonNode::isTextual)
        .flatMap(value -> new LogLine(place, value.asText()).message().stream())
        .findFirst()
        .filter(message -> message.isError() || !isError);
  }

  private Message plain(Matcher header) {
    String rest = text.substring(header.end());
    if (PIECE_OF_A_MESSAGE.matcher(text.substring(0, header.start()) + rest).find()
        || isMongods()) {
      throw Gap.of(place, "two messages run into each other. Give each node a file of its own");
    }
    return new Message(
        place,
        Long.parseLong(header.group(1)) * 1_000_000 + Long.parseLong(header.group(2)),
        header.group(3),
        StringUtils.strip(StringUtils.substringAfterLast(header.group(4), ", "), ": "),
        header.group(5),
        isError(header.group(6), rest),
        header.group(6),
        StringUtils.truncate(rest, MAX_TEXT).strip());
  }

  private Message structured(JsonNode json, boolean isError) {
    if (!json.has("msg") || !json.has("ts_sec") || !json.has("verbose_level")) {
      throw Gap.of(
          place, "a part of this message is missing. If mongod cut it, raise its maxLogSizeKB");
    }
    String level = json.path("verbose_level").asText();
    String words = StringUtils.truncate(json.path("msg").asText(), MAX_TEXT).strip();
    return new Message(
        place,
        json.path("ts_sec").asLong() * 1_000_000 + json.path("ts_usec").asLong(),
        json.path("thread").asText(),
        json.path("session_name").asText(),
        json.path("category").asText(),
        isError || json.has("error_str") || isError(level, words),
        level,
        json.has("error_str") ? words + ": " + json.path("error_str").asText() : words);
  }

  private static boolean isError(String level, String words) {
    return !HARMLESS_LEVEL.matcher(level).matches() || Message.tellsOfADeath(words);
  }

  /** A piece of a message matters unless it is plainly harmless, or only names a category. */
  private boolean mayMatter() {
    Matcher mention = MENTION.matcher(text);
    if (mention.lookingAt() && !text.contains("\"")) {
      return Saying.mayStart(text.substring(mention.end()).strip());
    }
    return !text.contains(MARK)
        || Message.PROTOCOL.stream().anyMatch(text::contains)
        || text.contains(Message.TIMESTAMP)
        || text.contains("ERROR")
        || !HARMLESS_LEVEL.matcher(text).find();
  }

  private static JsonNode json(String text) {
    try {
      return Json.OWN.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}

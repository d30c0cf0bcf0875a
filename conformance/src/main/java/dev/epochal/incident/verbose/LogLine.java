package dev.epochal.incident.verbose;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.epochal.incident.log.Line;
import dev.epochal.support.Json;
import dev.epochal.support.TextFile;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A line of a node's log, which WiredTiger, mongod or any other program may have written. */
record LogLine(Line place, String text) {
  private static final String MARK = "WT_VERB_";

  /**
   * A message is cut to this length. Anything longer is a configuration string, which is not
   * needed.
   */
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

  /** Matches colour codes, with the escape character raw or as JSON, cat -v or syslog writes it. */
  private static final Pattern COLOUR =
      Pattern.compile("(\\e|\\\\u001[bB]|\\^\\[|#033)(\\[[0-9;:]*[mK]|\\(B)");

  private static final Pattern CONTROL = Pattern.compile("[\\x01-\\x08\\x0e-\\x19\\x1c-\\x1f]");

  /**
   * Cleans a raw line. It removes colour codes, the zero bytes that truncating a file leaves, and
   * the JSON that a container wraps around each line. No-break spaces become spaces.
   */
  static LogLine of(Line place, String raw) {
    if (raw.indexOf(TextFile.UNDECODABLE) >= 0 && CONTROL.matcher(raw).find()) {
      throw place.bad("binary data, where text was expected. Unpack it first");
    }
    String text =
        raw.replace("\0", "").replace('\u00a0', ' ').replace(TextFile.UNDECODABLE, '\uFFFD');
    if (text.indexOf('\033') >= 0 || text.contains("[0m") || text.contains("[m")) {
      text = COLOUR.matcher(text).replaceAll("");
    }
    JsonNode inner = text.startsWith("{\"log\":") ? json(text).path("log") : null;
    return new LogLine(place, inner != null && inner.isTextual() ? inner.asText().strip() : text);
  }

  boolean isFromMongod() {
    return text.contains("\"$date\"") && SEVERITY.matcher(text).find();
  }

  /** Whether this is the line that mongod logs when it starts WiredTiger. */
  boolean announcesAnOpen() {
    return text.contains("\"Opening WiredTiger\"");
  }

  /** Whether the line reports an error. This is for lines that hold no WiredTiger message. */
  boolean isError() {
    // Two of mongod's lines may have run together. In each, the first "s" field is the severity,
    // and any later one belongs to the message.
    return isFromMongod()
        ? Stream.of(StringUtils.splitByWholeSeparator(text, "{\"t\":"))
            .flatMap(part -> SEVERITY.matcher(part).results().limit(1))
            .anyMatch(severity -> severity.group(1).matches("[EF]"))
        : ErrorPatterns.matchAny(text);
  }

  /** Whether the line is cut off too early to tell what kind of line it was. */
  boolean isOnlyAStart() {
    return START_OF_A_LINE.matcher(text).lookingAt()
        || (text.startsWith("{") && json(text).isMissingNode());
  }

  /** Returns the line for quoting. Of mongod's lines, the part before the message is left out. */
  String gist() {
    return text.substring(isFromMongod() ? Math.max(0, text.indexOf("\"msg\"")) : 0).strip();
  }

  /**
   * Returns the WiredTiger message in this line, if there is one. The message may be plain or JSON,
   * and may stand alone, after any prefix, or inside a line of mongod's.
   */
  Optional<Message> message() {
    if (!text.contains(MARK) && !text.contains("][") && !text.contains("\"ts_sec\"")) {
      return Optional.empty();
    }
    int object = text.indexOf("{\"");
    Matcher plain = PLAIN.matcher(text);
    // A plain header inside a JSON object is a quoted message, which is handled below.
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
    } else if (!isFromMongod()) {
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

  /** Returns a message that is quoted as a string in one of an object's fields. */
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
        || isFromMongod()) {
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
    return !HARMLESS_LEVEL.matcher(level).matches() || Message.reportsADeath(words);
  }

  /**
   * Whether a damaged message could have shown a step or an error. It could not if it is at a
   * harmless level in an unrelated category, or if it merely mentions a category.
   */
  private boolean mayMatter() {
    Matcher mention = MENTION.matcher(text);
    if (mention.lookingAt() && !text.contains("\"")) {
      return MessagePattern.mayStart(text.substring(mention.end()).strip());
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

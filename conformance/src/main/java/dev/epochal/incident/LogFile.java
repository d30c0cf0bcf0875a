package dev.epochal.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.epochal.history.Settings;
import dev.epochal.support.BadInput;
import dev.epochal.support.LineFile;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.commons.lang3.mutable.MutableObject;
import org.jspecify.annotations.Nullable;

/** A file of JSON Lines, with a step on each. */
record LogFile(LineFile file) implements Log {
  static final int MAX_DEPTH = 100;

  /** Where a message of the parser turns to its own settings, which a user cannot change. */
  private static final String JACKSON_ADVICE =
      "(?s)( \\(start marker| \\(not recognized as one|: enable `).*|, from `[^`]*`";

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
              .build());

  /** Whether its first line that is not blank looks like a recorded step. */
  static boolean isRecorded(LineFile file) {
    MutableObject<String> first = new MutableObject<>("");
    file.read(
        (bytes, length, number, ended) -> {
          first.setValue(new String(bytes, 0, length, UTF_8));
          return first.get().isBlank();
        });
    return Strings.CI.contains(first.get(), "\"outcome\"")
        && Strings.CI.contains(first.get(), "\"call\"");
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<LoggedStep> reader) {
    MutableInt cutOff = new MutableInt();
    Settings settings = new Settings();
    file.read(
        (bytes, length, number, ended) -> {
          if (!ended && isCutOff(bytes, length)) {
            cutOff.setValue(number);
            return false;
          }
          JsonNode json = parse(name(), number, bytes, length);
          return json == null
              || reader.test(
                  LoggedStep.of(new Line(name(), number, number), json, settings, ignored));
        });
    return cutOff.intValue();
  }

  @Override
  public Object cite(Line line) {
    return line.number();
  }

  /** Nothing, if the line is blank. */
  static @Nullable JsonNode parse(String name, int number, byte[] bytes, int length) {
    String text;
    try {
      text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
    } catch (CharacterCodingException e) {
      throw BadInput.at(name, number, "not UTF-8 text; save it as UTF-8");
    }
    // Files that were joined have a byte-order mark on later lines too.
    text = StringUtils.stripStart(text, "\uFEFF");
    if (text.isBlank()) {
      return null;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      JsonNode json = text.stripLeading().startsWith("{") ? JSON.readTree(parser) : null;
      if (json == null || parser.nextToken() != null) {
        throw BadInput.at(name, number, "expected one JSON object, alone on its line");
      }
      return json;
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage().replaceAll(JACKSON_ADVICE, "");
      throw BadInput.at(
          name,
          number,
          e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getColumnNr()),
          "not JSON Lines: " + Words.printable(cause, 200));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether this is the start of an object, perhaps with the zeros that a power cut leaves. */
  private static boolean isCutOff(byte[] line, int length) throws IOException {
    int end = length;
    while (end > 0 && line[end - 1] == 0) {
      end--;
    }
    try (JsonParser parser = JSON.getFactory().createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(line, 0, end);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return end == 0 && length > 0;
      }
      while (!parser.getParsingContext().inRoot()) {
        if (parser.nextToken() == JsonToken.NOT_AVAILABLE) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}

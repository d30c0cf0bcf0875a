package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;

/** Parses and prints JSON Lines, the format of recorded logs and of the driver protocol. */
public final class JsonLines {
  public static final int MAX_DEPTH = 100;

  /** Matches the part of a Jackson message that names its settings, which a user cannot change. */
  private static final String JACKSON_ADVICE =
      "(?s)( \\(start marker| \\(not recognized as one|: enable `).*|, from `[^`]*`";

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxNestingDepth(MAX_DEPTH)
                      .maxNameLength(LineReader.MAX_LENGTH)
                      .build())
              .build());

  private JsonLines() {}

  /**
   * Parses a line that holds exactly one object, and throws {@link MalformedLine} for any other.
   */
  public static JsonNode parse(String line) {
    if (line.indexOf(TextFile.UNDECODABLE) >= 0) {
      throw new MalformedLine(TextFile.NOT_UTF_8);
    }
    try (JsonParser parser = JSON.createParser(line)) {
      JsonNode json = line.stripLeading().startsWith("{") ? JSON.readTree(parser) : null;
      if (json == null || parser.nextToken() != null) {
        throw new MalformedLine("expected one JSON object, alone on its line");
      }
      return json;
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage().replaceAll(JACKSON_ADVICE, "");
      throw new MalformedLine(
          "not JSON Lines: " + Words.printable(cause, 200),
          e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getColumnNr()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String print(JsonNode object) {
    return Failable.get(() -> JSON.writeValueAsString(object));
  }

  /**
   * Whether a line is only the beginning of an object, as when its writer was killed. A power cut
   * may leave zero bytes in place of the rest.
   */
  public static boolean isCutOff(String line) {
    byte[] bytes = StringUtils.stripEnd(line, "\0").getBytes(UTF_8);
    try (JsonParser parser = JSON.getFactory().createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return bytes.length == 0 && !line.isEmpty();
      }
      while (!parser.getParsingContext().inRoot()) {
        if (parser.nextToken() == JsonToken.NOT_AVAILABLE) {
          return true;
        }
      }
      return false;
    } catch (IOException malformed) {
      return false;
    }
  }
}

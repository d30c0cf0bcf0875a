package dev.epochal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.support.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. The other side is a stranger, so every size has a bound. */
final class JsonLines {
  static final int MAX_BYTES = 16 << 20;
  static final int MAX_DEPTH = 32;

  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxNameLength(MAX_BYTES)
                          .build())
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private JsonLines() {}

  /** The next line; null at the end of the stream. */
  static @Nullable String read(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return line.size() == 0 ? null : line.toString(UTF_8);
      } else if (line.size() == MAX_BYTES) {
        throw new Malformed("the line is longer than " + (MAX_BYTES >> 20) + " MiB");
      }
      line.write(next);
    }
    return line.toString(UTF_8);
  }

  static JsonNode parse(String line) {
    try {
      JsonNode parsed = JSON.readTree(line);
      if (!parsed.isObject()) {
        throw new Malformed("the line is not a JSON object");
      }
      return parsed;
    } catch (StreamConstraintsException e) {
      throw new Malformed("the line nests deeper than " + MAX_DEPTH + ", or has a huge number");
    } catch (JsonProcessingException e) {
      throw new Malformed("the line is not JSON (" + shown(e.getOriginalMessage()) + ")");
    }
  }

  static String print(JsonNode message) {
    try {
      return JSON.writeValueAsString(message);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ObjectNode object() {
    return JSON.createObjectNode();
  }

  static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
  }

  /** A number, or a string of decimal digits or of 0x and hexadecimal ones. */
  static long unsigned(JsonNode value, String name) {
    String text = value.isIntegralNumber() || value.isTextual() ? value.asText() : "";
    Optional<BigInteger> number = Words.natural(text).filter(big -> big.bitLength() <= Long.SIZE);
    require(number.isPresent(), value, name, "an unsigned 64-bit number");
    return number.orElseThrow().longValue();
  }

  static Set<Long> rows(JsonNode value, String name) {
    return items(value, name).map(row -> unsigned(row, name)).collect(Collectors.toSet());
  }

  static String text(JsonNode value, String name) {
    require(value.isTextual(), value, name, "a string");
    return value.asText();
  }

  static boolean flag(JsonNode value, String name) {
    require(value.isBoolean(), value, name, "true or false");
    return value.asBoolean();
  }

  static Stream<JsonNode> items(JsonNode value, String name) {
    require(value.isArray(), value, name, "an array");
    return value.valueStream();
  }

  static JsonNode object(JsonNode value, String name) {
    require(value.isObject(), value, name, "an object");
    return value;
  }

  static boolean isNothing(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }

  /** A stranger's text, short and unable to steer a terminal. */
  static String shown(String text) {
    return Words.printable(text, 200);
  }

  private static void require(boolean holds, JsonNode value, String name, String kind) {
    if (!holds) {
      throw new Malformed(
          shown(name) + (value.isMissingNode() ? " is missing" : " must be " + kind));
    }
  }
}

package dev.epochal.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.Words;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads and writes the values in a driver's messages. A value of the wrong type is a {@link
 * MalformedLine}.
 */
final class JsonValues {
  private JsonValues() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static BigInteger unsigned(long value) {
    return new BigInteger(Long.toUnsignedString(value));
  }

  /**
   * Reads an unsigned 64-bit number, given as a JSON number or as a decimal or {@code 0x} string.
   */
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

  /**
   * Shortens a driver's text and replaces its control characters, so that a message can quote it.
   */
  static String shown(String text) {
    return Words.printable(text, 200);
  }

  private static void require(boolean holds, JsonNode value, String name, String kind) {
    if (!holds) {
      throw new MalformedLine(
          shown(name) + (value.isMissingNode() ? " is missing" : " must be " + kind));
    }
  }
}

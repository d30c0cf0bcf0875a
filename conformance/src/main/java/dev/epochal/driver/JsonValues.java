package dev.epochal.driver;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.Words;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the values in a driver's messages. One of the wrong type is a {@link MalformedLine}. */
final class JsonValues {
  private JsonValues() {}

  /** Reads an unsigned 64-bit number: a JSON number, or a decimal or {@code 0x} string. */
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

  /** Makes a driver's text safe to quote: short, and with no control characters. */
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

package dev.epochal.incident;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Epochs;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * One line of a log, and the ways in which its values may be spelt.
 *
 * @param order its step's place in the run, which may have several files
 */
record Line(String file, int number, int order) {
  String place() {
    return file + ":" + number;
  }

  /** A word without its case, hyphens, underscores and spaces. */
  static String plain(String word) {
    return StringUtils.replaceChars(Words.lower(word), "-_ ", "");
  }

  /** An object's fields by their plain names. */
  Map<String, Map.Entry<String, JsonNode>> fields(JsonNode object) {
    Map<String, Map.Entry<String, JsonNode>> fields = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      Map.Entry<String, JsonNode> twin = fields.put(plain(field.getKey()), field);
      if (twin != null && !twin.getValue().equals(field.getValue())) {
        throw bad(Words.printable(field.getKey(), 40) + " is given twice, in two spellings");
      }
    }
    return fields;
  }

  /** A field that is ignored checks nothing, so one that is nearly a known one must be a slip. */
  void refuseNearMiss(String field, Collection<String> known) {
    for (String name : known) {
      if (Words.isNearMiss(plain(field), plain(name))) {
        throw bad(
            "there is no field " + Words.printable(field, 60) + ". Did you mean " + name + "?");
      }
    }
  }

  /** An unsigned 64-bit number. */
  long unsigned(JsonNode value, String what) {
    if (value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0) {
      return value.longValue();
    } else if (value.isFloatingPointNumber()) {
      // Above 2^53, whatever wrote it as a fraction may have rounded it.
      double exact = value.doubleValue();
      if (exact >= 0 && exact < 0x1p53 && exact == Math.rint(exact)) {
        return (long) exact;
      }
    }
    String text = value.isNull() ? "none" : Words.lower(value.asText().strip());
    if (text.equals("none") || text.equals("unpublished")) {
      return text.equals("none") ? Epochs.NONE : Epochs.UNPUBLISHED;
    }
    BigInteger big =
        Words.natural(text)
            .orElseThrow(
                () -> expected("an unsigned integer, in decimal or after 0x", value, what));
    if (big.bitLength() > Long.SIZE) {
      throw expected("a number that fits in 64 bits", value, what);
    }
    return big.longValue();
  }

  boolean flag(JsonNode value, String what) {
    return switch (plain(value.asText())) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw expected("true or false", value, what);
    };
  }

  String text(JsonNode value, String what) {
    if (!(value.isTextual() || value.isIntegralNumber()) || value.asText().isEmpty()) {
      throw expected("a string that is not empty", value, what);
    }
    return value.asText();
  }

  BadInput expected(String kind, JsonNode value, String what) {
    return bad(
        Words.printable(what, 200)
            + " must be "
            + kind
            + ", but is "
            + Words.printable(value.toString(), 40));
  }

  BadInput bad(String cause) {
    return BadInput.at(file, number, cause);
  }

  NoVerdict outsideModel(String cause) {
    return new NoVerdict(place() + ": " + cause);
  }
}

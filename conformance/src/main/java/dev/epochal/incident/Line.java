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
 * The position of a line in a log. It reads that line's values in any accepted spelling, and its
 * errors name the line.
 *
 * @param order the position of the line's step in the whole run, which may span several files
 */
record Line(String file, int number, int order) {
  String place() {
    return file + ":" + number;
  }

  /** Normalises a name by lowering its case and removing hyphens, underscores and spaces. */
  static String plain(String word) {
    return StringUtils.replaceChars(Words.lower(word), "-_ ", "");
  }

  /** Returns an object's fields, keyed by their normalised names. */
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

  /**
   * Refuses an unknown field that looks like a typo of a known one. Ignoring it would silently skip
   * a check.
   */
  void refuseNearMiss(String field, Collection<String> known) {
    for (String name : known) {
      if (Words.isNearMiss(plain(field), plain(name))) {
        throw bad(
            "there is no field " + Words.printable(field, 60) + ". Did you mean " + name + "?");
      }
    }
  }

  /** Reads an unsigned 64-bit number. */
  long unsigned(JsonNode value, String what) {
    if (value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0) {
      return value.longValue();
    } else if (value.isFloatingPointNumber()) {
      // A floating-point number from 2^53 up may have been rounded by its writer, so it is refused.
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

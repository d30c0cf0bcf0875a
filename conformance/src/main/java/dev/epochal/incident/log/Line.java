package dev.epochal.incident.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Epochs;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The position of a line in a log. It reads that line's values in any accepted spelling, and its
 * errors name the line.
 */
public record Line(String file, int number) {
  public boolean precedes(Line other) {
    return file.equals(other.file) && number < other.number;
  }

  @Override
  public String toString() {
    return file + ":" + number;
  }

  /** Normalises a name by lowering its case and removing hyphens, underscores and spaces. */
  public static String plain(String word) {
    return StringUtils.replaceChars(Words.lower(word), "-_ ", "");
  }

  public Unread fields(JsonNode object) {
    return new Unread(object);
  }

  /** The fields of an object in this line that have not been taken yet. */
  public final class Unread {
    final Map<String, Map.Entry<String, JsonNode>> left = new LinkedHashMap<>();
    private final List<String> absent = new ArrayList<>();

    private Unread(JsonNode object) {
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        Map.Entry<String, JsonNode> twin = left.put(plain(field.getKey()), field);
        if (twin != null && !twin.getValue().equals(field.getValue())) {
          throw bad(Words.printable(field.getKey(), 40) + " is given twice, in two spellings");
        }
      }
    }

    /** Takes a field in any spelling, or returns null if the object lacks it. */
    public Map.@Nullable Entry<String, JsonNode> take(String name) {
      Map.Entry<String, JsonNode> field = left.remove(plain(name));
      if (field == null) {
        absent.add(name);
      }
      return field;
    }

    /**
     * Gives the name of each field that is left to {@code ignored}. One that looks like a typo of
     * an absent field is refused instead, because ignoring it would silently skip a check.
     */
    public void ignoreTheRest(Consumer<String> ignored) {
      for (Map.Entry<String, JsonNode> field : left.values()) {
        for (String name : absent) {
          if (Words.isNearMiss(plain(field.getKey()), plain(name))) {
            String typo = Words.printable(field.getKey(), 60);
            throw bad("there is no field " + typo + ". Did you mean " + name + "?");
          }
        }
        ignored.accept(field.getKey());
      }
    }
  }

  /** Reads an unsigned 64-bit number. */
  public long unsigned(JsonNode value, String what) {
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

  public boolean flag(JsonNode value, String what) {
    return switch (plain(value.asText())) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw expected("true or false", value, what);
    };
  }

  public String text(JsonNode value, String what) {
    if (!(value.isTextual() || value.isIntegralNumber()) || value.asText().isEmpty()) {
      throw expected("a string that is not empty", value, what);
    }
    return value.asText();
  }

  public BadInput expected(String kind, JsonNode value, String what) {
    String shown = Words.printable(value.toString(), 40);
    return bad(Words.printable(what, 200) + " must be " + kind + ", but is " + shown);
  }

  public BadInput bad(String cause) {
    return BadInput.at(file, number, cause);
  }

  public NoVerdict outsideModel(String cause) {
    return new NoVerdict(this + ": " + cause);
  }
}

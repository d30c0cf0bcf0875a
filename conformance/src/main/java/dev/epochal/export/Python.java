package dev.epochal.export;

import static java.util.stream.Collectors.joining;

/**
 * Escapes a user's text for Python source, so that it can never run as code. The result is
 * printable ASCII.
 */
final class Python {
  private Python() {}

  static String string(String text) {
    return "'" + escaped(text, "\\'<`") + "'";
  }

  static String comment(String text) {
    return ("# " + escaped(text.replace('\t', ' '), "")).stripTrailing();
  }

  static String identifier(String text) {
    return text.replaceAll("[^A-Za-z0-9]+", "_");
  }

  private static String escaped(String text, String special) {
    return text.codePoints()
        .mapToObj(
            point ->
                point >= ' ' && point <= '~' && special.indexOf(point) < 0
                    ? Character.toString(point)
                    : escape(point))
        .collect(joining());
  }

  private static String escape(int point) {
    return point <= 0xff
        ? "\\x%02x".formatted(point)
        : point <= 0xffff ? "\\u%04x".formatted(point) : "\\U%08x".formatted(point);
  }
}

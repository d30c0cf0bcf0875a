package dev.epochal.export;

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
    StringBuilder result = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      boolean plain = point >= ' ' && point <= '~' && special.indexOf(point) < 0;
      String escape = point <= 0xff ? "\\x%02x" : point <= 0xffff ? "\\u%04x" : "\\U%08x";
      result.append(plain ? Character.toString(point) : escape.formatted(point));
    }
    return result.toString();
  }
}

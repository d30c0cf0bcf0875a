package dev.epochal.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a module as people save it into one that TLC's parser takes. No line moves. */
final class ModuleText {
  static final Pattern HEADER =
      Pattern.compile("(?<!-)-{4,}+\\s*+(?i:MODULE)\\s++(\\w++)\\s*+----");

  private static final Pattern QUIET_START =
      Pattern.compile("\\(\\*|\\\\\\*[^\\n]*+|\"(?:[^\"\\\\\\n]|\\\\[^\\n])*+\"?");
  private static final Pattern COMMENT_EDGE = Pattern.compile("\\(\\*|\\*\\)");
  private static final Pattern BULLET = Pattern.compile("/\\\\|\\\\/");
  private static final Pattern WORD = Pattern.compile("\\w++");
  private static final Pattern MISSPELT =
      Pattern.compile(
          "(?i)(?<![\\w\\\\.])(?:module|extends|local|instance|if|then|else|let|in|case|other|except"
              + "|lambda|choose|domain|subset|union|recursive|true|false|(0x)\\p{XDigit}++)\\b(?!\\s*+\\|->)");

  /** Where names are brought in: a definition's head, a binder's list, and before {@code \in}. */
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b\\w++(?:\\([\\w\\s,()]{0,200}?\\))?\\s*+==(?!=)"
              + "|(?<=\\\\[AE]|(?i:lambda))\\s++\\w++(?:\\s*+,\\s*+\\w++)*+"
              + "|\\b\\w++(?:\\s*+,\\s*+\\w++){0,9}+(?=[\\s>]*+\\\\in\\b)");

  private ModuleText() {}

  /** The text with a blank for each character of a comment, of a string, and before the header. */
  static String code(String text) {
    char[] code = text.toCharArray();
    Matcher header = HEADER.matcher(text);
    int at = header.find() ? header.start() : 0;
    blank(code, 0, at);
    for (Matcher quiet = QUIET_START.matcher(text); quiet.find(at); ) {
      at = quiet.group().equals("(*") ? endOfComment(text, quiet.start()) : quiet.end();
      blank(code, quiet.start(), at);
    }
    return new String(code);
  }

  /**
   * The text without tabs or no-break spaces. Columns give a list of conjuncts its meaning, so a
   * tab gets the width at which most bullets line up.
   */
  static String withPlainSpaces(String text) {
    String spaced = text.replace('\u00a0', ' ');
    return (text.contains("\t") ? Stream.of(4, 8, 2) : Stream.of(4))
        .map(
            width ->
                spaced.lines().map(line -> expand(line, width)).collect(joining("\n", "", "\n")))
        .max(Comparator.comparingInt(ModuleText::alignedBullets))
        .orElseThrow();
  }

  /** The text with keywords in capitals and {@code 0x} as {@code \h}, but for its own names. */
  static String withProperWords(String text) {
    String code = code(text);
    Set<String> declared =
        DECLARATION
            .matcher(code)
            .results()
            .flatMap(place -> WORD.matcher(place.group()).results())
            .map(MatchResult::group)
            .collect(toSet());
    char[] proper = text.toCharArray();
    for (Matcher word = MISSPELT.matcher(code); word.find(); ) {
      if (!declared.contains(word.group())) {
        String right = word.group(1) == null ? word.group().toUpperCase(Locale.ROOT) : "\\h";
        right.getChars(0, right.length(), proper, word.start());
      }
    }
    return new String(proper);
  }

  /** The offset of the first backtick in a string. */
  static OptionalInt backtickInAString(String text) {
    Matcher header = HEADER.matcher(text);
    int at = header.find() ? header.start() : 0;
    for (Matcher quiet = QUIET_START.matcher(text); quiet.find(at); ) {
      at = quiet.group().equals("(*") ? endOfComment(text, quiet.start()) : quiet.end();
      if (quiet.group().startsWith("\"") && quiet.group().contains("`")) {
        return OptionalInt.of(text.indexOf('`', quiet.start()));
      }
    }
    return OptionalInt.empty();
  }

  /** Comments nest. One that is never closed runs to the end. */
  private static int endOfComment(String text, int start) {
    int depth = 0;
    for (Matcher edge = COMMENT_EDGE.matcher(text).region(start, text.length()); edge.find(); ) {
      depth += edge.group().equals("(*") ? 1 : -1;
      if (depth == 0) {
        return edge.end();
      }
    }
    return text.length();
  }

  private static void blank(char[] code, int from, int to) {
    for (int i = from; i < to; i++) {
      code[i] = code[i] == '\n' ? '\n' : ' ';
    }
  }

  /** How many lines open with a bullet that stands under a like one in the same definition. */
  private static int alignedBullets(String text) {
    Set<String> above = new HashSet<>();
    int aligned = 0;
    for (String line : text.lines().toList()) {
      if (!line.isEmpty() && Character.isLetter(line.charAt(0))) {
        above.clear();
      }
      int indent = line.length() - line.stripLeading().length();
      for (Matcher bullet = BULLET.matcher(line); bullet.find(); ) {
        boolean isNew = above.add(bullet.group() + bullet.start());
        aligned += !isNew && bullet.start() == indent ? 1 : 0;
      }
    }
    return aligned;
  }

  private static String expand(String line, int width) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      plain.append(c == '\t' ? " ".repeat(width - plain.length() % width) : String.valueOf(c));
    }
    return plain.toString();
  }
}

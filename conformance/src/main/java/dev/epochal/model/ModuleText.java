package dev.epochal.model;

import static java.util.stream.Collectors.toSet;

import dev.epochal.support.BadInput;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns a module as people save it into one that TLC's parser accepts. It has to scan the text
 * itself, since the parser would reject it. Every line keeps its number, so errors name the user's
 * own lines.
 */
final class ModuleText {
  static final Pattern HEADER =
      Pattern.compile("(?<!-)-{4,}+\\s*+(?i:MODULE)\\s++(\\w++)\\s*+----");

  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile("\\(\\*|\\\\\\*[^\\n]*+|\"(?:[^\"\\\\\\n]|\\\\[^\\n])*+\"?");
  private static final Pattern COMMENT_EDGE = Pattern.compile("\\(\\*|\\*\\)");

  /** Matches a /\ or \/. Group 1 is set if no operand precedes it, so that it may start a list. */
  private static final Pattern BULLET =
      Pattern.compile(
          "(?:[)}]|(?<!\\[)]|>>|(?<![\\\\\\w])(?!(?i:if|then|else|in|case|assume|enabled)\\b)\\w++) *+(?:/\\\\|\\\\/)"
              + "|(/\\\\|\\\\/)");

  private static final Pattern WORD = Pattern.compile("\\w++");
  private static final Pattern MISSPELT =
      Pattern.compile(
          "(?i)(?<![\\w\\\\.])(?:module|extends|local|instance|if|then|else|let|in|case|other|except"
              + "|lambda|choose|domain|subset|union|recursive|true|false|(0x)\\p{XDigit}++)\\b(?!\\s*+\\|->)");

  /**
   * Matches the places that declare names: the head of a definition, the list after a quantifier or
   * a LAMBDA, and a list before {@code \in}.
   */
  private static final Pattern DECLARATION =
      Pattern.compile(
          "\\b\\w++(?:\\([\\w\\s,()]{0,200}?\\))?\\s*+==(?!=)"
              + "|(?<=\\\\[AE]|(?i:lambda))\\s++\\w++(?:\\s*+,\\s*+\\w++)*+"
              + "|\\b\\w++(?:\\s*+,\\s*+\\w++){0,9}+(?=[\\s>]*+\\\\in\\b)");

  private ModuleText() {}

  /** Replaces comments, strings and any text before the header by spaces. */
  static String code(String text) {
    char[] code = text.toCharArray();
    Matcher header = HEADER.matcher(text);
    int at = header.find() ? header.start() : 0;
    blank(code, 0, at);
    for (Matcher skipped = COMMENT_OR_STRING.matcher(text); skipped.find(at); ) {
      at = skipped.group().equals("(*") ? endOfComment(text, skipped.start()) : skipped.end();
      blank(code, skipped.start(), at);
    }
    return new String(code);
  }

  /**
   * Replaces tabs and no-break spaces by spaces. Columns give a list of conjuncts its meaning, and
   * the author's tab width is unknown, so the text is refused unless every width means the same.
   */
  static String withPlainSpaces(String origin, String text) {
    String plain = expandTabs(text, 4);
    if (text.contains("\t")) {
      int[] nesting = listNesting(plain);
      OptionalInt firstInDoubt =
          IntStream.rangeClosed(2, 8)
              .map(width -> Arrays.mismatch(nesting, listNesting(expandTabs(text, width))))
              .filter(index -> index >= 0)
              .min();
      if (firstInDoubt.isPresent()) {
        String cause =
            "the width of a tab decides whether this line belongs to a list of /\\ or \\/ above"
                + " it. Replace the tabs in this definition by spaces";
        throw BadInput.at(origin, firstInDoubt.getAsInt() + 1, 1, cause);
      }
    }
    return plain;
  }

  /**
   * Puts keywords in capitals and writes {@code 0x} as {@code \h}. A word is left alone if the
   * module declares it as a name.
   */
  static String withStandardSpelling(String text) {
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

  /** Finds a backtick in a string, which TLC's parser would reject with no useful message. */
  static OptionalInt backtickInAString(String text) {
    Matcher header = HEADER.matcher(text);
    int at = header.find() ? header.start() : 0;
    for (Matcher skipped = COMMENT_OR_STRING.matcher(text); skipped.find(at); ) {
      at = skipped.group().equals("(*") ? endOfComment(text, skipped.start()) : skipped.end();
      if (skipped.group().startsWith("\"") && skipped.group().contains("`")) {
        return OptionalInt.of(text.indexOf('`', skipped.start()));
      }
    }
    return OptionalInt.empty();
  }

  /** Comments can be nested. An unclosed one runs to the end of the text. */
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

  /**
   * Gives a number for each line that says where it starts among the bullets of the lists that are
   * still open: 2 for each bullet to its left, and 1 more if it starts right under a bullet.
   */
  private static int[] listNesting(String text) {
    List<String> lines = code(text).lines().toList();
    int[] nesting = new int[lines.size()];
    NavigableSet<Integer> bullets = new TreeSet<>();
    for (int i = 0; i < nesting.length; i++) {
      int indent = StringUtils.indexOfAnyBut(lines.get(i), " ");
      if (indent >= 0) {
        nesting[i] = 2 * bullets.headSet(indent).size() + (bullets.contains(indent) ? 1 : 0);
        bullets.tailSet(indent).clear();
        BULLET
            .matcher(lines.get(i))
            .results()
            .filter(bullet -> bullet.group(1) != null)
            .forEach(bullet -> bullets.add(bullet.start()));
      }
    }
    return nesting;
  }

  private static String expandTabs(String text, int width) {
    StringBuilder plain = new StringBuilder();
    for (String line : text.replace('\u00a0', ' ').lines().toList()) {
      int start = plain.length();
      for (String piece : StringUtils.splitPreserveAllTokens(line + "\n", '\t')) {
        plain.append(piece);
        plain.append(
            piece.endsWith("\n") ? "" : " ".repeat(width - (plain.length() - start) % width));
      }
    }
    return plain.toString();
  }
}

package dev.epochal.history.scenario;

import dev.epochal.engine.Epochs;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** Reads the words of a line from left to right. Errors name the file, line and column. */
final class Cursor {
  private static final Pattern SPACE = Pattern.compile("\\h*+(?:#.*)?", Pattern.DOTALL);
  private static final Pattern QUOTED =
      Pattern.compile("\"((?:[^\"\\\\#]|\\\\[\"\\\\nrt]|\\\\u\\p{XDigit}{4})*+)\"(?![^\\h#=])");
  private static final Pattern NAME = Pattern.compile("[^\\h#]+");
  private static final Pattern NAME_BEFORE_EQUALS =
      Pattern.compile("[^\\h#]+(?=\\h*+=[^=#]*+(?!=))");
  private static final Pattern WORD = Pattern.compile("[A-Za-z]\\w*+(?:-\\w++)*+");
  private static final Pattern VALUE = Pattern.compile("(?:(?!->)[^\\h#,])++");

  private final String source;
  private final int number;
  private final String text;
  private final boolean quoting;
  private int at;
  private int start;

  /** Without {@code quoting}, a quotation mark is a character like any other. */
  Cursor(String source, int number, String text, boolean quoting) {
    this.source = source;
    this.number = number;
    this.text = text;
    this.quoting = quoting;
  }

  int number() {
    return number;
  }

  /** The column of the word that was read last. */
  int column() {
    return text.codePointCount(0, start) + 1;
  }

  boolean atEnd() {
    Matcher space = SPACE.matcher(text).region(at, text.length());
    at = space.lookingAt() ? space.end() : at;
    return at == text.length();
  }

  /** A node's or a table's name: anything without a space or {@code #}, or a quoted string. */
  String name(String what) {
    return quoted().or(() -> take(NAME).map(MatchResult::group)).orElseThrow(() -> expected(what));
  }

  /** A name that ends, at the latest, at the line's last {@code =}. */
  String nameBeforeEquals(String what) {
    return quoted()
        .or(() -> take(NAME_BEFORE_EQUALS).map(MatchResult::group))
        .orElseGet(() -> name(what));
  }

  /** One of the keywords, in any case and with {@code -} or nothing for {@code _}. */
  String keyword(String what, Collection<String> keywords) {
    String word = take(WORD).map(MatchResult::group).orElseThrow(() -> expected(what));
    for (String keyword : keywords) {
      if (plain(keyword).equals(plain(word))) {
        return keyword;
      }
    }
    String suggestion = Words.suggestion(brief(word), keywords);
    throw error("expected " + what + ", but found '" + brief(word) + "'." + suggestion);
  }

  /** The name of a guard or a promise. */
  String label(String what) {
    return take(WORD)
        .map(word -> Words.lower(word.group()).replace('_', '-'))
        .orElseThrow(() -> expected(what));
  }

  /** Takes the keyword if it is next and something follows it. */
  boolean takeLeading(String keyword) {
    int before = at;
    boolean taken =
        take(NAME).filter(word -> word.group().equalsIgnoreCase(keyword)).isPresent() && !atEnd();
    at = taken ? at : before;
    return taken;
  }

  boolean sees(String symbol) {
    return !atEnd() && text.regionMatches(true, at, symbol, 0, symbol.length());
  }

  boolean take(String symbol) {
    boolean seen = sees(symbol);
    at += seen ? symbol.length() : 0;
    return seen;
  }

  void require(String symbol) {
    if (!take(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  /** An unsigned 64-bit number, decimal or with {@code 0x}; {@code none} is 0. */
  long unsigned() {
    String word = Words.lower(take(VALUE).orElseThrow(() -> expected("a number")).group());
    if (word.equals("none")) {
      return Epochs.NONE;
    }
    BigInteger number =
        Words.natural(word)
            .orElseThrow(() -> error("expected a number, but found '" + brief(word) + "'"));
    if (number.bitLength() > Long.SIZE) {
      throw error(brief(word) + " does not fit in 64 bits");
    }
    return number.longValue();
  }

  /** Items between commas, or {@code none}. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!take("none")) {
      do {
        items.add(item.get());
      } while (take(","));
    }
    return items;
  }

  void end() {
    if (!atEnd()) {
      throw expected("the end of the line");
    }
  }

  BadInput expected(String what) {
    String found =
        take(NAME).map(word -> "'" + brief(word.group()) + "'").orElse("the end of the line");
    return error("expected " + what + ", but found " + found);
  }

  /** An error at the word that was read last. */
  BadInput error(String cause) {
    return BadInput.at(source, number, column(), cause);
  }

  /** The word, cut short if it is too long to quote in a message. */
  static String brief(String word) {
    return StringUtils.abbreviate(word, 40);
  }

  /**
   * Reads a quoted name, if one is next. A name may contain any character, so quotes around a name
   * that does not need them are taken as part of the name.
   */
  private Optional<String> quoted() {
    int before = at;
    Optional<String> name =
        take(QUOTED)
            .map(quoted -> StringEscapeUtils.unescapeJava(quoted.group(1)))
            .filter(inside -> quoting && CallSyntax.needsQuotes(inside));
    at = name.isPresent() ? at : before;
    return name;
  }

  private Optional<MatchResult> take(Pattern pattern) {
    boolean more = !atEnd();
    start = at;
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!more || !matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }

  private static String plain(String keyword) {
    return StringUtils.replaceChars(Words.lower(keyword), "-_", "");
  }
}

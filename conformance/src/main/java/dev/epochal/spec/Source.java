package dev.epochal.spec;

import static java.util.stream.Collectors.joining;

import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A TLA+ module.
 *
 * @param origin where the user would find it
 */
public record Source(String name, String origin, String text) {
  private static final Pattern HEADER = Pattern.compile("-{4,}\\s*MODULE\\s+(\\w+)\\s*-{4,}");
  private static final Pattern COMMENT =
      Pattern.compile("\\\\\\*.*|(?s:\\(\\*.*?\\*\\))|\"[^\"\\n]*\"");
  private static final Pattern IMPORT =
      Pattern.compile("\\b(?:EXTENDS|INSTANCE)\\s+(\\w+(?:\\s*,\\s*\\w+)*)");
  private static final Pattern END = Pattern.compile("(?m)^\\h*={4,}");
  private static final int MAX_NESTING = 100;

  /** A module is known by the name in its header, whatever its file is called. */
  public static Source of(String origin, String text) {
    Matcher header = HEADER.matcher(text);
    if (!header.find()) {
      throw BadInput.at(origin, 1, "expected a header such as ---- MODULE MyRule ----");
    }
    // The parser takes neither a no-break space nor, in a list of conjuncts, a mix of tabs and
    // spaces.
    String plain =
        text.lines()
            .map(Source::withoutTabs)
            .collect(joining("\n", "", "\n"))
            .replace('\u00a0', ' ');
    return new Source(header.group(1), origin, plain);
  }

  public static Source read(Path file) {
    String text = TextFile.read(file);
    Source source = of(file.toString(), text.isBlank() ? "---- MODULE Empty ----\n====\n" : text);
    source.requireWhole();
    return source;
  }

  /** The modules that it extends or instances. */
  public List<String> imports() {
    return IMPORT
        .matcher(code())
        .results()
        .flatMap(match -> Stream.of(match.group(1).split("\\s*,\\s*")))
        .distinct()
        .toList();
  }

  /** The first line whose code has the word. */
  int lineOf(String word) {
    Matcher found = Pattern.compile("\\b" + Pattern.quote(word) + "\\b").matcher(code());
    return found.find() ? lineAt(found.start()) : 1;
  }

  /** The parser stops at the closing line, so a rule below it would silently do nothing. */
  private void requireWhole() {
    String code = code();
    Matcher end = END.matcher(code);
    if (!end.find()) {
      throw BadInput.at(
          origin, lineAt(code.length() - 1), "expected a closing line of four or more = signs");
    }
    Matcher after = Pattern.compile("(?<!=)==(?!=)").matcher(code);
    if (after.find(end.end())) {
      throw BadInput.at(
          origin,
          lineAt(after.start()),
          "this definition is below the module's closing line, so it would do nothing");
    }
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      depth += "([{".indexOf(code.charAt(i)) >= 0 ? 1 : ")]}".indexOf(code.charAt(i)) >= 0 ? -1 : 0;
      if (depth > MAX_NESTING) {
        throw BadInput.at(origin, lineAt(i), "nested deeper than the limit of " + MAX_NESTING);
      }
    }
  }

  /** The text with its comments and strings blanked. */
  private String code() {
    return COMMENT.matcher(text).replaceAll(comment -> comment.group().replaceAll("[^\\n]", " "));
  }

  private int lineAt(int offset) {
    return StringUtils.countMatches(text.substring(0, offset), '\n') + 1;
  }

  private static String withoutTabs(String line) {
    StringBuilder plain = new StringBuilder();
    line.chars()
        .forEach(
            c ->
                plain.append(
                    c == '\t' ? " ".repeat(4 - plain.length() % 4) : String.valueOf((char) c)));
    return plain.toString();
  }
}

package dev.epochal.history.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Settings;
import dev.epochal.history.Signature;
import dev.epochal.support.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** How a call is written: {@code a publish t1 epoch=20}. */
public final class CallSyntax {
  private static final List<String> CALLS =
      Calls.ALL.stream()
          .filter(call -> call.op().option() == Op.Option.NONE)
          .map(call -> call.name().replaceFirst("^open_.*", "open"))
          .distinct()
          .toList();
  private static final List<String> MARKS = Argument.MARKS.stream().map(Argument::word).toList();

  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("^(?:expect|shared|)$|^\"|[\\h\\v\\p{Cc}\\uFEFF#]");
  private static final Pattern ESCAPED = Pattern.compile("[\"\\\\\\v\\p{Cc}\\uFEFF#]");

  private CallSyntax() {}

  public static Move parse(String line) {
    Cursor cursor = new Cursor("a call", 1, line, true);
    Move move = read(cursor.name("a node"), cursor);
    cursor.end();
    return move;
  }

  public static String print(Move move) {
    Call call = move.call();
    String option = option(Calls.of(move));
    String word = Calls.of(call.op().plain()).name().replace("open_", "open ");
    StringBuilder line = new StringBuilder(name(move.node()) + " " + word);
    if (call.table() != null) {
      line.append(' ').append(name(call.table()));
    }
    Argument.givenIn(call).forEach((argument, value) -> append(line, argument.word(), value));
    if (!option.isEmpty()) {
      line.append(' ').append(option);
    }
    if (move.given() != null) {
      append(line, move.given());
    }
    return line.toString();
  }

  /** A name, quoted if it would not read back otherwise. */
  public static String name(String name) {
    if (!needsQuotes(name)) {
      return name;
    }
    return ESCAPED
        .matcher(name)
        .replaceAll(
            m ->
                Matcher.quoteReplacement(
                    "\"\\".contains(m.group())
                        ? "\\" + m.group()
                        : "\\u%04x".formatted((int) m.group().charAt(0))))
        .transform(escaped -> '"' + escaped + '"');
  }

  static boolean needsQuotes(String name) {
    return NEEDS_QUOTES.matcher(name).find();
  }

  static Move read(String node, Cursor line) {
    String word = line.keyword("a call", CALLS);
    if (word.equals("open")) {
      word += "_" + line.keyword("leader or follower", List.of("leader", "follower"));
    }
    Signature signature = Calls.named(word);
    Map<String, OptionalLong> marks =
        signature.arguments().stream().anyMatch(Argument::isMark) ? marks(line) : Map.of();
    Call call =
        signature.call(
            () -> line.name("a table"),
            argument ->
                argument.isMark()
                    ? marks.getOrDefault(argument.word(), OptionalLong.empty())
                    : OptionalLong.of(value(line, argument.word())));
    Signature form = form(signature, line);
    boolean supplied = form.subject() == Signature.Subject.GIVEN && !isOver(line);
    return new Move(
        node,
        new Call(form.op(), call.table(), call.value(), call.marks()),
        supplied ? given(line) : null);
  }

  /** Reads the settings after an open, and returns the names of those that are true. */
  static Set<String> settings(Cursor line) {
    Map<String, Boolean> given = new HashMap<>();
    while (!isOver(line)) {
      String name =
          line.keyword(
              String.join(", ", Settings.NAMES) + " or the end of the line", Settings.NAMES);
      if (given.put(name, truth(line).equals("true")) != null) {
        throw line.error(name + " is given twice");
      }
      line.take(",");
    }
    given.values().removeIf(on -> !on);
    return given.keySet();
  }

  private static String truth(Cursor line) {
    line.require("=");
    return line.keyword("true or false", List.of("true", "false"));
  }

  private static boolean isOver(Cursor line) {
    return line.atEnd() || line.sees("->");
  }

  /**
   * Reads an option such as {@code wait=false}, if there is one, and returns the form that it asks
   * for. The opposite value, {@code wait=true}, gives the plain call.
   */
  private static Signature form(Signature plain, Cursor line) {
    Map<String, Signature> forms = new LinkedHashMap<>();
    Calls.ALL.stream()
        .filter(call -> call.op().plain() == plain.op() && call.op() != plain.op())
        .forEach(call -> forms.put(StringUtils.substringBefore(option(call), "="), call));
    if (forms.isEmpty()
        || isOver(line)
        || (plain.subject() == Signature.Subject.GIVEN
            && forms.keySet().stream().noneMatch(line::sees))) {
      return plain;
    }
    String options = forms.values().stream().map(CallSyntax::option).collect(joining(", "));
    Signature form =
        requireNonNull(
            forms.get(
                line.keyword(options + " or the end of the line", List.copyOf(forms.keySet()))));
    return option(form).endsWith(truth(line)) ? form : plain;
  }

  /** What a scenario writes after the plain call to ask for this form of it. */
  private static String option(Signature form) {
    return switch (form.op().option()) {
      case NONE -> "";
      case NO_WAIT -> "wait=false";
      default -> Words.lower(form.op().option().name()) + "=true";
    };
  }

  private static long value(Cursor line, String key) {
    line.keyword(key + "=N", List.of(key));
    line.require("=");
    return line.unsigned();
  }

  private static Map<String, OptionalLong> marks(Cursor line) {
    Map<String, OptionalLong> marks = new LinkedHashMap<>();
    while (!isOver(line)) {
      String mark = line.keyword("one of " + String.join(", ", MARKS), MARKS);
      if (marks.containsKey(mark)) {
        throw line.error(mark + " is given twice");
      }
      line.require("=");
      marks.put(mark, OptionalLong.of(line.unsigned()));
      // A comma may follow, as in a WiredTiger configuration string.
      line.take(",");
    }
    return marks;
  }

  private static Move.Given given(Cursor line) {
    boolean older =
        line.keyword("newer, older or the end of the line", List.of("newer", "older"))
            .equals("older");
    long epoch = value(line, "epoch");
    long ts = value(line, "ts");
    Map<String, StoredTable> tables = new LinkedHashMap<>();
    while (!isOver(line)) {
      line.keyword("with", List.of("with"));
      String table = line.name("a table");
      if (tables.containsKey(table)) {
        throw line.error(Cursor.brief(table) + " is given twice");
      }
      long id = value(line, "id");
      if (id <= 0 || id > 1_000_000) {
        throw line.error("an id is between 1 and 1000000");
      }
      line.keyword("rows=", List.of("rows"));
      line.require("=");
      tables.put(table, new StoredTable(id, Set.copyOf(line.list(line::unsigned))));
    }
    return new Move.Given(older, ts, epoch, tables);
  }

  private static void append(StringBuilder line, Move.Given given) {
    line.append(given.older() ? " older" : " newer");
    append(line, "epoch", given.epoch());
    append(line, "ts", given.ts());
    new TreeMap<>(given.tables())
        .forEach(
            (table, stored) -> {
              append(line.append(" with ").append(name(table)), "id", stored.id());
              line.append(" rows=")
                  .append(
                      stored.rows().isEmpty()
                          ? "none"
                          : StringUtils.strip(Fields.rows(stored.rows()), "{}"));
            });
  }

  private static void append(StringBuilder line, String key, long value) {
    line.append(' ').append(key).append('=').append(Long.toUnsignedString(value));
  }
}

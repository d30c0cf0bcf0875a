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
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.MatchResult;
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
    StringJoiner line = new StringJoiner(" ").add(name(move.node()));
    line.add(Calls.of(call.op().plain()).name().replace("open_", "open "));
    if (call.table() != null) {
      line.add(name(call.table()));
    }
    Argument.givenIn(call).forEach((argument, value) -> line.add(pair(argument.word(), value)));
    if (call.op().option() != Op.Option.NONE) {
      line.add(option(call.op()));
    }
    Move.Given given = move.given();
    if (given != null) {
      line.add(given.older() ? "older" : "newer");
      line.add(pair("epoch", given.epoch())).add(pair("ts", given.ts()));
      for (Map.Entry<String, StoredTable> table : new TreeMap<>(given.tables()).entrySet()) {
        line.add("with").add(name(table.getKey())).add(pair("id", table.getValue().id()));
        line.add("rows=" + items(Fields.rows(table.getValue().rows())));
      }
    }
    return line.toString();
  }

  /** Turns a list in braces into what a scenario writes: the bare items, or {@code none}. */
  static String items(String braced) {
    return StringUtils.defaultIfEmpty(StringUtils.strip(braced, "{}"), "none");
  }

  /** A name, quoted if it would not read back otherwise. */
  public static String name(String name) {
    return needsQuotes(name)
        ? '"' + ESCAPED.matcher(name).replaceAll(CallSyntax::escape) + '"'
        : name;
  }

  private static String escape(MatchResult match) {
    char sign = match.group().charAt(0);
    return Matcher.quoteReplacement(
        sign == '"' || sign == '\\' ? "\\" + sign : "\\u%04x".formatted((int) sign));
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
    Map<String, OptionalLong> marks = signature.op() == Op.SET ? marks(line) : Map.of();
    Call call =
        signature.call(
            () -> line.name("a table"),
            argument ->
                argument.isMark()
                    ? marks.getOrDefault(argument.word(), OptionalLong.empty())
                    : OptionalLong.of(value(line, argument.word())));
    Op form = form(signature, line);
    boolean supplied = Calls.of(form).subject() == Signature.Subject.GIVEN && !isOver(line);
    call = new Call(form, call.table(), call.value(), call.marks());
    return new Move(node, call, supplied ? given(line) : null);
  }

  /** Reads the settings after an open, and returns the names of those that are true. */
  static Set<String> settings(Cursor line) {
    Map<String, Boolean> given = new HashMap<>();
    String expected = String.join(", ", Settings.NAMES) + " or the end of the line";
    while (!isOver(line)) {
      String name = line.keyword(expected, Settings.NAMES);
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
  private static Op form(Signature plain, Cursor line) {
    Map<String, Op> forms = new LinkedHashMap<>();
    for (Op op : Op.values()) {
      if (op != plain.op() && op.plain() == plain.op()) {
        forms.put(StringUtils.substringBefore(option(op), "="), op);
      }
    }
    boolean givenIsNext =
        plain.subject() == Signature.Subject.GIVEN && forms.keySet().stream().noneMatch(line::sees);
    if (forms.isEmpty() || isOver(line) || givenIsNext) {
      return plain.op();
    }
    String options = forms.values().stream().map(CallSyntax::option).collect(joining(", "));
    String key = line.keyword(options + " or the end of the line", forms.keySet());
    Op form = requireNonNull(forms.get(key));
    return option(form).endsWith(truth(line)) ? form : plain.op();
  }

  /** What a scenario writes after the plain call to ask for this form of it. */
  private static String option(Op form) {
    Op.Option option = form.option();
    return option == Op.Option.NO_WAIT ? "wait=false" : Words.lower(option.name()) + "=true";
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
    String age = line.keyword("newer, older or the end of the line", List.of("newer", "older"));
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
    return new Move.Given(age.equals("older"), ts, epoch, tables);
  }

  private static String pair(String key, long value) {
    return key + "=" + Long.toUnsignedString(value);
  }
}

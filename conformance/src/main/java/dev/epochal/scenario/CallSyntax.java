package dev.epochal.scenario;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.support.Words;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How a call is written: {@code a publish t1 epoch=20}. */
public final class CallSyntax {
  private static final List<String> CALLS =
      Stream.of(Op.values())
          .map(op -> Words.lower(op.name()).replaceFirst("^open_.*", "open"))
          .distinct()
          .toList();
  private static final List<String> MARKS =
      List.of("stable_epoch", "stable_ts", "step_down_ts", "step_down_epoch");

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
    StringBuilder line =
        new StringBuilder(name(move.node()) + " " + move.op().replace("open_", "open "));
    if (call.table() != null) {
      line.append(' ').append(name(call.table()));
    }
    switch (call.op()) {
      case WRITE -> append(line, "ts", call.value());
      case PUBLISH, PUBLISH_BEGIN -> append(line, "epoch", call.value());
      default -> {}
    }
    Marks marks = call.marks();
    List<OptionalLong> values =
        List.of(marks.stableEpoch(), marks.stableTs(), marks.stepDownTs(), marks.stepDownEpoch());
    for (int i = 0; i < MARKS.size(); i++) {
      String mark = MARKS.get(i);
      values.get(i).ifPresent(value -> append(line, mark, value));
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
    Op op = Op.valueOf(word.toUpperCase(Locale.ROOT));
    return switch (op) {
      case CREATE, DROP -> new Move(node, new Call(op, line.name("a table"), 0, Marks.EMPTY));
      case WRITE -> new Move(node, Call.write(line.name("a table"), value(line, "ts")));
      case PUBLISH, PUBLISH_BEGIN ->
          new Move(node, new Call(op, line.name("a table"), value(line, "epoch"), Marks.EMPTY));
      case SET -> new Move(node, Call.set(marks(line)));
      case PICKUP, PICKUP_BEGIN -> new Move(node, Call.of(op), isOver(line) ? null : given(line));
      default -> new Move(node, Call.of(op));
    };
  }

  private static boolean isOver(Cursor line) {
    return line.atEnd() || line.sees("->");
  }

  private static long value(Cursor line, String key) {
    line.keyword(key + "=N", List.of(key));
    line.require("=");
    return line.unsigned();
  }

  private static Marks marks(Cursor line) {
    OptionalLong[] values = new OptionalLong[MARKS.size()];
    Arrays.fill(values, OptionalLong.empty());
    while (!isOver(line)) {
      String mark = line.keyword("one of " + String.join(", ", MARKS), MARKS);
      if (values[MARKS.indexOf(mark)].isPresent()) {
        throw line.error(mark + " is given twice");
      }
      line.require("=");
      values[MARKS.indexOf(mark)] = OptionalLong.of(line.unsigned());
      // As in a WiredTiger configuration string.
      line.take(",");
    }
    return new Marks(values[0], values[1], values[2], values[3]);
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

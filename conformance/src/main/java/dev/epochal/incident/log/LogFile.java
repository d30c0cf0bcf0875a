package dev.epochal.incident.log;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome.Kind;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Settings;
import dev.epochal.support.JsonLines;
import dev.epochal.support.LineFile;
import dev.epochal.support.Words;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.mutable.MutableInt;
import org.apache.commons.lang3.mutable.MutableObject;
import org.jspecify.annotations.Nullable;

/** A recorded log: a file of JSON Lines with one step on each line. */
public record LogFile(LineFile file) implements Log {
  private static final Map<String, Op> CALLS =
      Stream.of(Op.values()).collect(toMap(op -> Line.plain(op.name()), op -> op));

  /** Whether the file's first line that is not blank looks like a recorded step. */
  public static boolean isRecorded(LineFile file) {
    MutableObject<String> first = new MutableObject<>("");
    file.read(
        (line, number, terminated) -> {
          first.setValue(line);
          return line.isBlank();
        });
    return Strings.CI.contains(first.get(), "\"outcome\"")
        && Strings.CI.contains(first.get(), "\"call\"");
  }

  @Override
  public int read(Consumer<String> ignored, Predicate<RecordedStep> reader) {
    MutableInt cutOff = new MutableInt();
    Settings settings = new Settings();
    file.read(
        (text, number, terminated) -> {
          if (!terminated && JsonLines.isCutOff(text)) {
            cutOff.setValue(number);
            return false;
          }
          Line line = new Line(file.name(), number);
          return text.isBlank()
              || reader.test(step(line, JsonLines.parse(text), settings, ignored));
        });
    return cutOff.intValue();
  }

  /** Reads a line, and gives the name of each unknown field to {@code ignored}. */
  public static RecordedStep step(
      Line line, JsonNode json, Settings settings, Consumer<String> ignored) {
    return new Parser(line, line.fields(json)).step(settings, ignored);
  }

  /** Turns the fields of one line into a step. */
  private record Parser(Line line, Line.Unread fields) {
    RecordedStep step(Settings settings, Consumer<String> ignored) {
      Move logged = new Move(text("node"), call());
      if (logged.opens()) {
        settings.open(
            logged.node(),
            Settings.NAMES.stream().filter(name -> flag(name, false)).collect(toSet()));
      }
      Move move = settings.applied(logged, line::outsideModel);
      Set<Kind> outcomes = outcomes();
      JsonNode named = optional("guard");
      String guard = named == null || "".equals(named.textValue()) ? "" : line.text(named, "guard");
      JsonNode state = optional("state");
      JsonNode shared = optional("shared");
      if (move.call().op() == Op.SET) {
        requireNoOtherMark();
      }
      fields.ignoreTheRest(ignored);
      return new RecordedStep(line, line.number(), move, outcomes, guard, state, shared);
    }

    private Call call() {
      String name = text("call");
      if (Line.plain(name).equals("open")) {
        JsonNode role = required("role");
        name += "_" + line.text(role, "role");
        if (!CALLS.containsKey(Line.plain(name))) {
          throw line.expected("leader or follower", role, "role");
        }
      }
      Op op = CALLS.get(Line.plain(name));
      if (op == null) {
        String shown = Words.printable(name, 40);
        throw line.outsideModel(
            "the call " + shown + " is outside the model." + Words.suggestion(shown, Calls.NAMES));
      }
      return Calls.of(op == Op.DROP && !flag("wait", true) ? Op.DROP_NO_WAIT : op)
          .call(() -> text("table"), this::value);
    }

    /** Refuses a field such as stable_timestamp. Ignoring it would check a different call. */
    private void requireNoOtherMark() {
      for (Map.Entry<String, JsonNode> field : fields.left.values()) {
        if (Line.plain(field.getKey()).matches("(stable|stepdown).*(epoch|timestamp|ts)")) {
          String marks = Argument.MARKS.stream().map(Argument::word).collect(joining(", "));
          throw line.bad(
              Words.printable(field.getKey(), 60) + " is no argument of set, which takes " + marks);
        }
      }
    }

    private Set<Kind> outcomes() {
      String word = text("outcome");
      return switch (Words.lower(word.strip())) {
        case "ok", "0" -> Set.of(Kind.OK);
        case "einval", "22" -> Set.of(Kind.EINVAL);
        case "enoent", "2" -> Set.of(Kind.ENOENT);
        case "ebusy", "16" -> Set.of(Kind.EBUSY);
        case "error" -> Set.of(Kind.EINVAL, Kind.ENOENT, Kind.EBUSY);
        case "panic" -> Set.of(Kind.PANIC);
        case "blocked" -> Set.of(Kind.BLOCKED);
        default ->
            throw line.outsideModel(
                "the outcome "
                    + Words.printable(word, 40)
                    + " is outside the model, which has ok, EINVAL, ENOENT, EBUSY, error, panic"
                    + " and blocked.");
      };
    }

    private @Nullable JsonNode optional(String name) {
      Map.Entry<String, JsonNode> field = fields.take(name);
      return field == null || field.getValue().isNull() ? null : field.getValue();
    }

    private JsonNode required(String name) {
      JsonNode value = optional(name);
      if (value == null) {
        throw line.bad("the field " + name + " is missing");
      }
      return value;
    }

    private String text(String name) {
      return line.text(required(name), name);
    }

    private boolean flag(String name, boolean ifAbsent) {
      JsonNode value = optional(name);
      return value == null ? ifAbsent : line.flag(value, name);
    }

    private OptionalLong value(Argument argument) {
      String name = argument.word();
      JsonNode value = argument.isMark() ? optional(name) : required(name);
      return value == null ? OptionalLong.empty() : OptionalLong.of(line.unsigned(value, name));
    }
  }
}

package dev.epochal.incident;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome.Kind;
import dev.epochal.engines.StepResult;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Settings;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call, and what a recorder saw of it.
 *
 * @param outcomes the outcomes that the line allows. There are several if it says only "error"
 * @param guard the guard that decided the call, or empty if the log does not say
 */
record RecordedStep(
    Line line,
    Move move,
    Set<Kind> outcomes,
    String guard,
    @Nullable JsonNode state,
    @Nullable JsonNode shared) {
  private static final Map<String, Op> CALLS =
      Stream.of(Op.values()).collect(toMap(op -> Line.plain(op.name()), op -> op));

  /** Reads a line, and gives the name of each unknown field to {@code ignored}. */
  static RecordedStep of(Line line, JsonNode json, Settings settings, Consumer<String> ignored) {
    Reader fields = new Reader(line, line.fields(json), new ArrayList<>());
    Move logged = new Move(line.text(fields.required("node"), "node"), fields.call());
    if (logged.opens()) {
      settings.open(logged.node(), fields.settings());
    }
    Move move = settings.applied(logged, line::outsideModel);
    Set<Kind> outcomes = fields.outcomes();
    JsonNode guard = fields.optional("guard");
    RecordedStep recorded =
        new RecordedStep(
            line,
            move,
            outcomes,
            guard == null || (guard.isTextual() && guard.asText().isEmpty())
                ? ""
                : line.text(guard, "guard"),
            fields.optional("state"),
            fields.optional("shared"));
    if (move.call().op() == Op.SET) {
      fields.requireNoOtherMark();
    }
    for (Map.Entry<String, JsonNode> unknown : fields.left.values()) {
      // Only a field that the line lacks can have been misspelt.
      line.refuseNearMiss(unknown.getKey(), fields.absent);
    }
    fields.left.values().forEach(field -> ignored.accept(field.getKey()));
    return recorded;
  }

  boolean accepts(StepResult result) {
    return outcomes.contains(result.outcome())
        && (guard.isEmpty() || Line.plain(guard).equals(Line.plain(result.decision().guard())));
  }

  String result() {
    String outcome = outcomes.size() > 1 ? "error" : Observation.spell(outcomes.iterator().next());
    return (outcome + " " + Words.printable(guard, 80)).strip();
  }

  /** Takes fields from a line one by one, and notes which were asked for but absent. */
  private record Reader(
      Line line, Map<String, Map.Entry<String, JsonNode>> left, List<String> absent) {
    Call call() {
      String name = line.text(required("call"), "call");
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
      JsonNode wait = op == Op.DROP ? optional("wait") : null;
      return Calls.of(wait == null || line.flag(wait, "wait") ? op : Op.DROP_NO_WAIT)
          .call(() -> line.text(required("table"), "table"), this::value);
    }

    Set<String> settings() {
      return Settings.NAMES.stream()
          .filter(
              name ->
                  Optional.ofNullable(optional(name)).filter(on -> line.flag(on, name)).isPresent())
          .collect(toSet());
    }

    /** Refuses a field such as stable_timestamp. Ignoring it would check a different call. */
    void requireNoOtherMark() {
      left.forEach(
          (plain, field) -> {
            if (plain.matches("(stable|stepdown).*(epoch|timestamp|ts)")) {
              throw line.bad(
                  Words.printable(field.getKey(), 60)
                      + " is no argument of set, which takes "
                      + Argument.MARKS.stream().map(Argument::word).collect(joining(", ")));
            }
          });
    }

    Set<Kind> outcomes() {
      String word = line.text(required("outcome"), "outcome");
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

    @Nullable JsonNode optional(String name) {
      Map.Entry<String, JsonNode> field = left.remove(Line.plain(name));
      if (field == null) {
        absent.add(name);
      }
      return field == null || field.getValue().isNull() ? null : field.getValue();
    }

    JsonNode required(String name) {
      JsonNode value = optional(name);
      if (value == null) {
        throw line.bad("the field " + name + " is missing");
      }
      return value;
    }

    private OptionalLong value(Argument argument) {
      String name = argument.word();
      JsonNode value = argument.isMark() ? optional(name) : required(name);
      return value == null ? OptionalLong.empty() : OptionalLong.of(line.unsigned(value, name));
    }
  }
}

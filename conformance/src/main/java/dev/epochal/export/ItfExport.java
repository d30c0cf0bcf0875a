package dev.epochal.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Argument;
import dev.epochal.history.Field;
import dev.epochal.history.Flaw;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.support.BadInput;
import dev.epochal.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Exports a trace in the Informal Trace Format of Apalache and Quint. State 0 is the initial state,
 * and state n follows call n. Sequence numbers are left out, because the spec renumbers them at
 * every step.
 */
public final class ItfExport {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private ItfExport() {}

  /**
   * Returns the spec's trace of a scenario, which must pass.
   *
   * @param loop the first of the calls that repeat for ever, counted from 1, or one past the last
   *     call if nothing more happens
   * @param forApalache whether None holds Apalache's unit value. Quint uses the empty tuple, which
   *     Apalache lacks.
   */
  public static String of(Scenario scenario, Judge judge, OptionalInt loop, boolean forApalache) {
    ScenarioRun run = ScenarioRun.of(scenario, judge, null);
    if (!run.passed()) {
      throw new BadInput(
          run.failure().get(0) + " under " + judge.rules().name() + ", so there is no such trace");
    }
    List<Trace.Event> events = run.trace().events();
    Map<String, JsonNode> nodes = new TreeMap<>();
    List<ObjectNode> worlds = new ArrayList<>(List.of(world(nodes, Checkpoint.EMPTY)));
    for (Trace.Event event : events) {
      NodeState node = event.observed().node();
      nodes.compute(
          event.move().node(), (name, before) -> node == null ? null : json(Schema.NODE, node));
      worlds.add(world(nodes, event.observed().shared()));
    }
    ObjectNode itf = JSON.objectNode();
    itf.putObject("#meta")
        .put("format", "ITF")
        .put("source", scenario.source())
        .put("description", "Written by epochal export, under the rules " + judge.rules().name())
        .set(
            "varTypes",
            Json.OWN.valueToTree(new ItfTypes(forApalache ? "UNIT" : "<<>>").ofVariables()));
    itf.putArray("vars").add("nodes").add("shared").add("step");
    ArrayNode states = itf.putArray("states");
    for (int i = 0; i < worlds.size(); i++) {
      ObjectNode state = states.addObject();
      state.putObject("#meta").put("index", i);
      state.setAll(worlds.get(i));
      state.set("step", option(i == 0 ? null : events.get(i - 1), ItfExport::step));
    }
    loop.ifPresent(call -> itf.put("loop", loopState(scenario, worlds, call)));
    if (forApalache) {
      useApalachesUnit(states);
    }
    ObjectWriter writer =
        Json.OWN.writerWithDefaultPrettyPrinter().with(JsonWriteFeature.ESCAPE_NON_ASCII);
    return Failable.get(() -> writer.writeValueAsString(itf)) + "\n";
  }

  private static void useApalachesUnit(JsonNode json) {
    if (json instanceof ObjectNode option && option.path("tag").asText().equals("None")) {
      option.put("value", "U_OF_UNIT");
    }
    json.forEach(ItfExport::useApalachesUnit);
  }

  /** Returns the index of the state to which the trace loops back after its last state. */
  private static int loopState(Scenario scenario, List<ObjectNode> worlds, int call) {
    int last = worlds.size() - 1;
    if (call < 1 || call > last + 1) {
      throw new BadInput(
          scenario.source()
              + ": a loop starts at a call from 1 to "
              + last
              + ", or at "
              + (last + 1)
              + " if nothing more happens");
    } else if (!worlds.get(call - 1).equals(worlds.get(last))) {
      throw BadInput.at(
          scenario.source(),
          scenario.acts().toList().get(call - 1).number(),
          "no loop starts here: the last call does not lead back to the state before this one");
    }
    return Math.min(call, last);
  }

  private static ObjectNode world(Map<String, JsonNode> nodes, Checkpoint shared) {
    return fields("nodes", map(nodes, node -> node), "shared", json(Schema.CHECKPOINT, shared));
  }

  private static JsonNode step(Trace.Event event) {
    Move move = event.move();
    Call call = move.call();
    Map<String, Long> numbers = new HashMap<>();
    Argument.givenIn(call).forEach((argument, value) -> numbers.put(argument.word(), value));
    return fields(
        "node", move.node(),
        "op", move.op(),
        "table", option(call.table(), JSON::textNode),
        "numbers", map(numbers, ItfExport::value),
        "given", option(move.given(), given -> json(Schema.GIVEN_CHECKPOINT, given)),
        "outcome", Observation.spell(event.observed().outcome()),
        "guard", event.observed().guard(),
        "breaches", set(event.breaches().stream()),
        "broken", set(event.flaws().stream().map(Flaw::promise).distinct()));
  }

  private static JsonNode json(Sort sort, @Nullable Object state) {
    if (sort instanceof Sort.Maybe maybe) {
      return option(state, present -> json(maybe.record(), present));
    }
    Object value = requireNonNull(state);
    if (sort instanceof RecordSort record) {
      ObjectNode json = JSON.objectNode();
      record.fields().stream()
          .filter(field -> field.isIn(Field.Outside.ITF))
          .forEach(field -> json.set(field.name(), json(field.sort(), record.get(value, field))));
      return json;
    } else if (sort instanceof Sort.PerTable tables) {
      return map((Map<?, ?>) value, cell -> json(tables.cell(), cell));
    } else if (sort instanceof Sort.ListOf list) {
      return array(((List<?>) value).stream().map(each -> json(list.element(), each)));
    } else if (value instanceof Set<?> rows) {
      return set(rows.stream().map(Long.class::cast).sorted(Long::compareUnsigned));
    }
    return value(sort instanceof Sort.Word word ? word.spell(value) : value);
  }

  private static JsonNode set(Stream<?> items) {
    return fields("#set", array(items));
  }

  private static <T> JsonNode map(Map<?, T> map, Function<T, JsonNode> write) {
    return fields(
        "#map",
        array(
            new TreeMap<>(map)
                .entrySet().stream()
                    .map(pair -> array(Stream.of(pair.getKey(), write.apply(pair.getValue()))))));
  }

  /**
   * Writes a value that may be Nil in the spec as Quint's option type, because both tools require
   * one type for each field.
   */
  private static <T> JsonNode option(@Nullable T value, Function<T, JsonNode> write) {
    return value == null
        ? fields("tag", "None", "value", fields("#tup", JSON.arrayNode()))
        : fields("tag", "Some", "value", write.apply(value));
  }

  private static JsonNode array(Stream<?> items) {
    return JSON.arrayNode().addAll(items.map(ItfExport::value).toList());
  }

  private static ObjectNode fields(Object... namesAndValues) {
    ObjectNode json = JSON.objectNode();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      json.set((String) namesAndValues[i], value(namesAndValues[i + 1]));
    }
    return json;
  }

  private static JsonNode value(Object value) {
    if (value instanceof Number number) {
      return fields("#bigint", Long.toUnsignedString(number.longValue()));
    } else if (value instanceof Boolean flag) {
      return JSON.booleanNode(flag);
    }
    return value instanceof JsonNode json ? json : JSON.textNode((String) value);
  }
}

package dev.epochal.engines;

import static dev.epochal.testing.Fixtures.judge;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.driver.Drivers;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.twins.Twins;
import dev.epochal.history.Observation;
import dev.epochal.history.RecordSort;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An engine that gets one field wrong is caught, whichever field it is and whoever compares. */
class EveryFieldTest {
  private static final String RULES = "prune-before-record";

  /** Between them, these steps give every field a value. */
  private static final Scenario HALF_DONE =
      Scenario.read(Path.of("src/test/released/546f34b/half-done.scenario"));

  static Stream<String> fields() {
    return Stream.concat(paths(Schema.NODE, ""), paths(Schema.CHECKPOINT, "shared."));
  }

  @ParameterizedTest
  @MethodSource("fields")
  void runConformAndADriverCheckEachReportIt(String path) {
    Trace trace = judge(RULES).trace(HALF_DONE.history());
    String name = path.substring(path.lastIndexOf('.') + 1);

    assertThat(ScenarioRun.of(HALF_DONE, judge(RULES), wrongIn(path)).failure().toString())
        .contains(name + (name.equals("queued") ? "[" : ":"));

    Lockstep byDigest = Lockstep.with(wrongIn(path));
    assertThat(trace.events())
        .anyMatch(
            event ->
                !byDigest.agrees(
                    event.move(), event.id(), OptionalLong.of(event.observed().digest())));

    assertThat(Drivers.inProcess(wrongIn(path)).follow(trace)).isPresent();
  }

  @Test
  void anEngineWithNoWrongFieldPasses() {
    assertThat(ScenarioRun.of(HALF_DONE, judge(RULES), wrongIn("none")).failure()).isEmpty();
    assertThat(Drivers.inProcess(wrongIn("none")).follow(judge(RULES).trace(HALF_DONE.history())))
        .isEmpty();
  }

  private static Stream<String> paths(Sort sort, String prefix) {
    return sort.fields().stream()
        .flatMap(
            field ->
                field.sort().fields().isEmpty()
                    ? Stream.of(prefix + field.name())
                    : paths(field.sort(), prefix + field.name() + "."));
  }

  private static Engine wrongIn(String path) {
    Engine right = new JavaEngine(Twins.named(RULES).orElseThrow());
    return (move, id) -> {
      Observation seen = right.apply(move, id);
      return new Observation(
          seen.outcome(),
          seen.guard(),
          (NodeState) spoilt(Schema.NODE, seen.node(), "." + path),
          (Checkpoint)
              spoilt(Schema.CHECKPOINT, seen.shared(), StringUtils.substringAfter(path, "shared")));
    };
  }

  /** The value with another in the place that the rest of the path leads to. */
  private static Object spoilt(Sort sort, Object value, String rest) {
    if (value == null) {
      return null;
    }
    if (sort instanceof RecordSort record) {
      return record.build(
          field ->
              (rest + ".").startsWith("." + field.name() + ".")
                  ? spoilt(
                      field.sort(),
                      record.get(value, field),
                      rest.substring(field.name().length() + 1))
                  : record.get(value, field));
    } else if (sort instanceof Sort.Maybe maybe) {
      return spoilt(maybe.record(), value, rest);
    } else if (sort instanceof Sort.PerTable tables) {
      return ((Map<?, ?>) value)
          .entrySet().stream()
              .collect(
                  toMap(Map.Entry::getKey, cell -> spoilt(tables.cell(), cell.getValue(), rest)));
    } else if (sort instanceof Sort.ListOf list) {
      return ((List<?>) value).stream().map(each -> spoilt(list.element(), each, rest)).toList();
    } else if (sort instanceof Sort.Word word) {
      return word.constants().values().stream()
          .filter(other -> !other.equals(value))
          .findFirst()
          .orElseThrow();
    }
    return switch ((Sort.Plain) sort) {
      case FLAG -> !(Boolean) value;
      case COUNT -> (Integer) value + 1;
      case NAME -> value + "'";
      case ROWS -> Set.of(99L);
      case EPOCH, ENTRY_EPOCH, TS, ID, SEQUENCE -> value.equals(0L) ? 99L : 0L;
    };
  }
}

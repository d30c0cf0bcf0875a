package dev.epochal.incident;

import static dev.epochal.incident.Logs.JUDGE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Settings;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.LogFile;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** One step of a valid log is changed. The Java engine, which validate never asks, says where. */
class TamperingTest {
  private static final int TRIES = 10;

  @TestFactory
  Stream<DynamicTest> aChangeThatBreaksTheContractIsRejectedAtTheRightLine() {
    return Stream.of(
        tampered("drop", (lines, at) -> lines.remove((int) at)),
        tampered("swap", (lines, at) -> Collections.swap(lines, at, at + 1)),
        tampered("alter the outcome", (lines, at) -> lines.get(at).put("outcome", "EINVAL")),
        tampered("alter the table", (lines, at) -> lines.get(at).put("table", "other")),
        tampered("alter a number", (lines, at) -> lines.get(at).put("epoch", 5).put("ts", 5)));
  }

  private static DynamicTest tampered(String name, BiConsumer<List<ObjectNode>, Integer> change) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          List<ObjectNode> valid = Logs.careful(1, 3, 40);
          List<ObjectNode> states = states(valid);
          for (int i = 0; i < valid.size(); i++) {
            valid.get(i).set("state", states.get(i).get("state"));
          }
          assertThat(Logs.validate(valid).status()).isEqualTo(Status.NOTHING_NEW);
          Random random = new Random(name.hashCode());
          int rejected = 0;
          for (int i = 0; i < TRIES; i++) {
            List<ObjectNode> lines =
                new ArrayList<>(valid.stream().map(ObjectNode::deepCopy).toList());
            change.accept(lines, random.nextInt(lines.size() - 1));
            rejected += isRejectedRightly(lines) ? 1 : 0;
          }
          assertThat(rejected).isPositive();
        });
  }

  private static boolean isRejectedRightly(List<ObjectNode> lines) {
    OptionalInt wrong = firstWrongLine(lines);
    Report report = Logs.validate(lines);
    if (wrong.isEmpty()) {
      assertThat(report.verdict()).matches("(ACCEPTED|BROKEN): .*");
      return false;
    }
    assertThat(report.status()).isEqualTo(Status.FOUND);
    assertThat(report.verdict()).matches("REJECTED: .*run.jsonl:" + wrong.getAsInt() + ": .*");
    Logs.section(report, "rejected")
        .stories()
        .forEach(
            story -> {
              Scenario saved = Scenario.parse("saved", story.scenario());
              assertThat(ScenarioRun.of(saved, JUDGE, null).failure()).isEmpty();
            });
    return true;
  }

  private static OptionalInt firstWrongLine(List<ObjectNode> lines) {
    List<ObjectNode> states = states(lines);
    for (int i = 0; i < lines.size(); i++) {
      if (i == states.size()
          || !lines.get(i).get("outcome").equals(states.get(i).get("outcome"))
          || !lines.get(i).get("state").equals(states.get(i).get("state"))) {
        return OptionalInt.of(i + 1);
      }
    }
    return OptionalInt.empty();
  }

  /** The outcome and state of each line on the Java engine, until one calls a closed node. */
  private static List<ObjectNode> states(List<ObjectNode> lines) {
    JavaEngine engine = new JavaEngine(Rules.CURRENT);
    Set<String> open = new HashSet<>();
    List<ObjectNode> states = new ArrayList<>();
    for (ObjectNode line : lines) {
      Move move = LogFile.step(new Line("", 1), line, new Settings(), field -> {}).move();
      if (!open.contains(move.node()) && !move.opens()) {
        break;
      }
      Observation seen = engine.apply(move, states.size() + 1);
      ObjectNode shown = Json.OWN.createObjectNode();
      shown.put("outcome", Observation.spell(seen.outcome())).putNull("state");
      open.remove(move.node());
      if (seen.node() != null) {
        open.add(move.node());
        show(seen.node(), shown.putObject("state"));
      }
      states.add(shown);
    }
    return states;
  }

  private static void show(NodeState node, ObjectNode state) {
    state.put("role", node.role().name()).put("complete", true);
    state.put("stable_epoch", Epochs.format(node.stableEpoch()));
    state.putObject("last").put("epoch", Epochs.format(node.last().epoch()));
    ObjectNode tables = state.putObject("tables");
    node.tables()
        .forEach(
            (name, table) -> {
              ObjectNode shown = tables.putObject(name).put("stable", table.stable() != null);
              table.ingest().stream().map(Epochs::format).forEach(shown.putArray("ingest")::add);
            });
    ObjectNode queue = state.putObject("queue");
    node.queue()
        .forEach(
            (name, entries) -> {
              ArrayNode shown = queue.putArray(name);
              entries.forEach(
                  entry ->
                      shown
                          .addObject()
                          .put("kind", entry.kind().name())
                          .put("epoch", Epochs.format(entry.epoch())));
            });
  }
}

package dev.epochal.incident;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Step;
import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.maintain.stress.LogWriter;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One judge for all tests of logs and slices, and short ways to put a log before it. */
public final class Logs {
  public static final Judge JUDGE = new Judge(RuleSet.current(Spec.shipped()));
  static final Validation VALIDATION = new Validation(JUDGE);

  private Logs() {}

  /** Lines with single quotes for double ones. */
  static String log(String... lines) {
    return String.join("\n", lines).replace('\'', '"') + "\n";
  }

  public static boolean needsTheWholeWorld(History history) {
    return history.mode() == Mode.SERVER
        || history.moves().stream().anyMatch(move -> move.given() != null);
  }

  static List<ObjectNode> careful(long seed, int tables, int steps) {
    List<ObjectNode> lines = new ArrayList<>();
    new CarefulRun(seed, tables, (move, line) -> lines.add(line)).run(steps, 24, 3);
    return lines;
  }

  static Report validate(List<ObjectNode> lines) {
    return validate(String.join("\n", lines.stream().map(Object::toString).toList()));
  }

  static Report validate(String text) {
    return validate(VALIDATION, text.getBytes(StandardCharsets.UTF_8));
  }

  static Report validate(Validation validation, byte[] bytes) {
    try (Scratch scratch = Scratch.open()) {
      return validation.run(
          List.of(Files.write(scratch.folder().resolve("run.jsonl"), bytes)), false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Section section(Report report, String id) {
    return report.sections().stream()
        .filter(section -> section.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + id + " in " + report));
  }

  /** A log of calls that succeed, written as a scenario's lines between semicolons. */
  static String told(String calls) {
    return Stream.of(calls.split("; ", -1))
        .map(CallSyntax::parse)
        .map(
            move ->
                LogWriter.line(
                        move.node(), new Step(move.call(), Outcome.OK, List.of(), null, null))
                    + "\n")
        .collect(Collectors.joining());
  }
}

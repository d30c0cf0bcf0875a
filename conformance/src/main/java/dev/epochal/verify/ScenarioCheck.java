package dev.epochal.verify;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Trace;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.scenario.Scenario;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of run: scenario files on the spec and on an engine. */
public record ScenarioCheck(Judge judge, Supplier<@Nullable Engine> engines, boolean explain) {
  public Report run(List<Path> paths) {
    List<String> unreadable = new ArrayList<>();
    List<ScenarioRun> runs = new ArrayList<>();
    boolean compared = false;
    for (Path file : paths.stream().flatMap(ScenarioCheck::files).toList()) {
      try {
        Scenario scenario = Scenario.read(file);
        Engine engine = engines.get();
        compared |= engine != null;
        runs.add(ScenarioRun.of(scenario, judge, engine));
      } catch (BadInput e) {
        unreadable.add(String.valueOf(e.getMessage()));
      }
    }
    long passed = runs.stream().filter(ScenarioRun::passed).count();
    long failed = runs.size() - passed + unreadable.size();
    List<Section> sections =
        new ArrayList<>(List.of(Section.of("unreadable", "Bad input").notes(unreadable)));
    sections.add(
        Section.of("failures", "Failures")
            .stories(
                runs.stream()
                    .filter(run -> !run.passed())
                    .map(run -> Story.of("", run.failure(), run.trace(), judge.rules()))));
    if (explain) {
      runs.forEach(run -> sections.add(explanation(run)));
    }
    String on =
        compared || runs.isEmpty()
            ? "on the spec and the engine"
            : "on the spec alone, since " + judge.rules().name() + " has no Java twin";
    Status status =
        !unreadable.isEmpty() ? Status.BAD_INPUT : failed > 0 ? Status.FOUND : Status.NOTHING_NEW;
    String verdict =
        failed == 0
            ? "PASSED: " + Words.count(passed, "scenario")
            : "FAILED: " + failed + " of " + Words.count(passed + failed, "scenario");
    return new Report(
        "run",
        status,
        verdict + " " + on + ".",
        sections,
        passed + " passed, " + failed + " failed");
  }

  private Section explanation(ScenarioRun run) {
    List<Trace.Event> events = run.trace().events();
    List<Scenario.Act> acts = run.scenario().acts().toList();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      String line = "Line " + acts.get(i).number();
      for (String name : events.get(i).breaches()) {
        notes.add(
            line
                + " breaks the obligation "
                + name
                + ": the client "
                + requireNonNull(judge.catalog().obligations().get(name)).says()
                + ".");
      }
      events
          .get(i)
          .flaws()
          .forEach(
              flaw ->
                  notes.add(
                      line
                          + " violates "
                          + flaw.promise()
                          + " ("
                          + flaw.harm().words()
                          + "). "
                          + flaw.sentence()));
    }
    return Section.of("explanation", run.scenario().source())
        .notes(notes.isEmpty() ? List.of("It keeps every obligation and every promise.") : notes)
        .stories(
            Stream.of(
                Story.of(
                    "",
                    List.of("A call with no outcome shown is ok: no guard fired."),
                    run.trace(),
                    judge.rules())));
  }

  private static Stream<Path> files(Path path) {
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    try (Stream<Path> all = Files.walk(path)) {
      List<Path> files =
          all.filter(
                  file ->
                      Words.lower(file.toString()).endsWith(".scenario")
                          && !Files.isDirectory(file))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new BadInput(path + ": no .scenario files in this folder");
      }
      return files.stream();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInput(path + ": cannot be read: " + e.getMessage());
    }
  }
}

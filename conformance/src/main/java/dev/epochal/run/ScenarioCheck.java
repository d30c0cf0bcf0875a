package dev.epochal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Outcome;
import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Flaw;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.history.scenario.ScenarioLint;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.report.TestCase;
import dev.epochal.support.BadInput;
import dev.epochal.support.Folders;
import dev.epochal.support.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of run: scenario files on the spec and on an engine. */
public record ScenarioCheck(Judge judge, Subject subject, Shortcut shortcut, Listener listener) {
  /** What the spec is compared with. */
  public interface Subject {
    /** Where scenarios run, as the verdict says it. */
    String ranOn();

    /** Goes back to the initial state. */
    Lockstep reset();

    /** What a move needs that this cannot do. */
    default Optional<String> lackFor(Move move) {
      return Optional.empty();
    }

    /** Sentences on what is never compared. */
    default List<String> gaps() {
      return List.of();
    }

    /** Why this has differed from the spec since the last reset, if it has and can say. */
    default Optional<Parting> parting() {
      return Optional.empty();
    }
  }

  /** A quicker way to the same run, which keeps no states. */
  public interface Shortcut {
    Shortcut NONE = (scenario, progress) -> Optional.empty();

    /** Nothing if it cannot tell. {@code progress} hears how many calls have been made. */
    Optional<ScenarioRun> run(Scenario scenario, IntConsumer progress);
  }

  /** Hears after each call how far a scenario has come. */
  public interface Listener {
    /** So many of its calls have been through a stage: run, or else judged and then compared. */
    void advanced(String file, String stage, int done, long calls);
  }

  /** The cause of a mismatch, with the user's reason for it if it is a known one. */
  public record Parting(String cause, String reason) {
    public boolean isKnown() {
      return !reason.isEmpty();
    }
  }

  private record InProcess(String rules, Supplier<@Nullable Engine> engines) implements Subject {
    @Override
    public String ranOn() {
      return engines.get() == null
          ? "on the spec alone, since " + rules + " has no Java twin"
          : "on the spec and the engine";
    }

    @Override
    public Lockstep reset() {
      return Lockstep.with(engines.get());
    }
  }

  public ScenarioCheck(Judge judge, Subject subject) {
    this(judge, subject, Shortcut.NONE, (file, stage, done, calls) -> {});
  }

  /** Compares a new engine on each scenario, or none if the supplier has none. */
  public ScenarioCheck(Judge judge, Supplier<@Nullable Engine> engines) {
    this(judge, new InProcess(judge.rules().name(), engines));
  }

  public ScenarioCheck taking(Shortcut quicker) {
    return new ScenarioCheck(judge, subject, quicker, listener);
  }

  public ScenarioCheck telling(Listener other) {
    return new ScenarioCheck(judge, subject, shortcut, other);
  }

  /**
   * Runs each in its own mode, or all in the one given. A scenario with a call that the subject
   * cannot make, or on which it is known to differ, may fail on the spec, but never passes.
   */
  public Report run(List<Path> paths, Optional<Mode> mode) {
    List<String> unreadable = new ArrayList<>();
    List<TestCase> skipped = new ArrayList<>();
    List<ScenarioRun> runs = new ArrayList<>();
    for (Path file : paths.stream().flatMap(ScenarioCheck::files).toList()) {
      try {
        Scenario read = Scenario.read(file);
        Scenario scenario = new Scenario(read.source(), read.lines(), mode.orElse(read.mode()));
        Optional<String> obstacle = obstacle(scenario);
        long calls = scenario.acts().count();
        ObjIntConsumer<String> told =
            (stage, done) -> listener.advanced(scenario.source(), stage, done, calls);
        if (obstacle.isEmpty()) {
          ScenarioRun run =
              shortcut
                  .run(scenario, done -> told.accept("run", done))
                  .orElseGet(() -> ScenarioRun.comparing(scenario, judge, subject.reset(), told));
          Optional<Parting> parting = subject.parting();
          obstacle = parting.filter(Parting::isKnown).map(known -> skippedAt(known, run));
          if (obstacle.isEmpty()) {
            runs.add(parting.map(unknown -> withCause(unknown, run)).orElse(run));
            continue;
          }
        }
        ScenarioRun alone = ScenarioRun.comparing(scenario, judge, Lockstep.with(null), told);
        if (alone.passed()) {
          skipped.add(TestCase.skipped("scenarios", scenario.source(), obstacle.get()));
        } else {
          runs.add(alone);
        }
      } catch (BadInput e) {
        unreadable.add(String.valueOf(e.getMessage()));
      }
    }
    runs.stream().filter(run -> !run.passed()).forEach(this::confirm);
    return report(runs, unreadable, skipped);
  }

  /** A failure is shown, so TLC's interpreter goes through its scenario as well. */
  private void confirm(ScenarioRun failed) {
    Scenario scenario = failed.scenario();
    judge.confirming(
        () ->
            shortcut
                .run(scenario, done -> {})
                .orElseGet(() -> ScenarioRun.of(scenario, judge, null)));
  }

  private static String skippedAt(Parting known, ScenarioRun run) {
    return "%s:%d: skipped at a known difference, %s. %s"
        .formatted(
            run.scenario().source(),
            run.scenario().acts().toList().get(run.trace().events().size() - 1).number(),
            known.cause(),
            known.reason());
  }

  private static ScenarioRun withCause(Parting parting, ScenarioRun run) {
    return new ScenarioRun(
        run.scenario(),
        run.trace(),
        Stream.concat(run.failure().stream(), Stream.of("Cause: " + parting.cause())).toList());
  }

  private Optional<String> obstacle(Scenario scenario) {
    return scenario
        .acts()
        .flatMap(
            act ->
                subject.lackFor(act.move()).stream()
                    .map(
                        lack ->
                            scenario.source()
                                + ":"
                                + act.number()
                                + ": skipped, since it needs "
                                + lack))
        .findFirst();
  }

  private Report report(List<ScenarioRun> runs, List<String> unreadable, List<TestCase> skipped) {
    long passed = runs.stream().filter(ScenarioRun::passed).count();
    long failed = runs.size() - passed + unreadable.size();
    List<TestCase> cases = new ArrayList<>(skipped);
    subject.gaps().forEach(gap -> cases.add(TestCase.skipped("not-compared", gap, gap)));
    runs.forEach(run -> cases.add(testCase(run)));
    List<String> gaps =
        Stream.concat(subject.gaps().stream(), skipped.stream().map(TestCase::message)).toList();
    List<String> warnings =
        runs.stream().flatMap(run -> ScenarioLint.warnings(run.scenario()).stream()).toList();
    List<Section> sections =
        new ArrayList<>(List.of(Section.of("unreadable", "Bad input").notes(unreadable)));
    sections.add(
        Section.of("failures", "Failures")
            .stories(runs.stream().filter(run -> !run.passed()).map(this::failure)));
    sections.add(Section.of("not-compared", "Not compared").notes(gaps));
    sections.add(Section.warnings(warnings));
    sections.add(broken(runs));
    runs.forEach(run -> sections.add(explanation(run)));
    Status status = Status.NOTHING_NEW;
    String verdict = "PASSED: " + Words.count(passed, "scenario");
    if (failed > 0) {
      status = unreadable.isEmpty() ? Status.FOUND : Status.BAD_INPUT;
      verdict = "FAILED: " + failed + " of " + Words.count(passed + failed, "scenario");
    } else if (passed == 0) {
      status = Status.NO_VERDICT;
      verdict = "NO VERDICT: no scenario could run";
    }
    String rest =
        !skipped.isEmpty()
            ? " " + Words.count(skipped.size(), "scenario") + " skipped."
            : gaps.isEmpty() ? "" : " Not everything was compared.";
    return new Report(
        "run",
        status,
        verdict
            + " "
            + subject.ranOn()
            + "."
            + rest
            + promisesBroken(runs)
            + Section.mention(warnings),
        sections,
        passed + " passed, " + failed + " failed",
        cases);
  }

  private Story failure(ScenarioRun run) {
    return Story.of("", run.failure(), run.trace(), judge.rules());
  }

  private TestCase testCase(ScenarioRun run) {
    String file = run.scenario().source();
    return run.passed()
        ? TestCase.passed("scenarios", file)
        : TestCase.failed("scenarios", file, failure(run));
  }

  /** A scenario passes if it goes as written, and what is written may well be a loss. */
  private static String promisesBroken(List<ScenarioRun> runs) {
    String promises =
        runs.stream()
            .flatMap(run -> harms(run))
            .map(Flaw::promise)
            .distinct()
            .sorted()
            .collect(joining(", "));
    return promises.isEmpty() ? "" : " Promises broken on the way: " + promises + ".";
  }

  private static Section broken(List<ScenarioRun> runs) {
    List<String> notes = new ArrayList<>();
    for (ScenarioRun run : runs) {
      harms(run)
          .max(Comparator.comparing(Flaw::harm))
          .ifPresent(
              worst -> {
                int step =
                    (int)
                        run.trace().events().stream()
                            .takeWhile(event -> !event.flaws().contains(worst))
                            .count();
                notes.add(
                    "%s:%d breaks %s (%s). %s"
                        .formatted(
                            run.scenario().source(),
                            run.scenario().acts().toList().get(step).number(),
                            worst.promise(),
                            worst.harm().words(),
                            worst.sentence()));
              });
    }
    return Section.of("broken", "Broken promises").notes(notes);
  }

  /** A failure is no news: the scenario has its outcome. */
  private static Stream<Flaw> harms(ScenarioRun run) {
    return run.trace().events().stream()
        .filter(
            event ->
                List.of(Outcome.Kind.OK, Outcome.Kind.BLOCKED).contains(event.observed().outcome()))
        .flatMap(event -> event.flaws().stream());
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
    List<Path> files =
        Folders.filesUnder(path).stream()
            .filter(file -> Words.lower(file.toString()).endsWith(".scenario"))
            .toList();
    if (files.isEmpty()) {
      throw new BadInput(path + ": no .scenario files in this folder");
    }
    return files.stream();
  }
}

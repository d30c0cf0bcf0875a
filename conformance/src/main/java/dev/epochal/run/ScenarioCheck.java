package dev.epochal.run;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Mode;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.report.Report;
import dev.epochal.report.TestCase;
import dev.epochal.slicing.Worlds;
import dev.epochal.support.BadInput;
import dev.epochal.support.Folders;
import dev.epochal.support.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Runs scenario files on the spec and on an engine.
 *
 * @param keepsStates whether each run must keep the state after every call, as a page needs. Such a
 *     run cannot be sliced, and so is slow on a long scenario
 */
public record ScenarioCheck(
    Judge judge, EngineUnderTest engine, boolean keepsStates, Listener listener) {
  /** Is told after each call how far a scenario has come. */
  public interface Listener {
    void advanced(String file, int done, long calls);
  }

  public ScenarioCheck(Judge judge, EngineUnderTest engine) {
    this(judge, engine, false, (file, done, calls) -> {});
  }

  /**
   * Runs each scenario in its own mode, or all in the one given. If the engine cannot make one of a
   * scenario's calls, or is known to differ on one, the scenario runs on the spec alone. It can
   * then fail, but counts as skipped if it passes.
   */
  public Report run(List<Path> paths, Optional<Mode> mode) {
    List<String> unreadable = new ArrayList<>();
    List<TestCase> skipped = new ArrayList<>();
    List<ScenarioRun> runs = new ArrayList<>();
    Worlds worlds = new Worlds(judge);
    for (Path file : paths.stream().flatMap(ScenarioCheck::files).toList()) {
      try {
        Scenario read = Scenario.read(file);
        Scenario scenario = new Scenario(read.source(), read.lines(), mode.orElse(read.mode()));
        Consumer<String> skip =
            why -> skipped.add(TestCase.skipped("scenarios", read.source(), why));
        compare(scenario, worlds, skip).ifPresent(runs::add);
      } catch (BadInput e) {
        unreadable.add(String.valueOf(e.getMessage()));
      }
    }
    runs.stream().filter(run -> !run.passed()).forEach(run -> confirm(run.scenario()));
    return new RunReport(judge, engine, runs, unreadable, skipped).report();
  }

  /** Gives a scenario's run, or else tells why it was skipped. */
  private Optional<ScenarioRun> compare(Scenario scenario, Worlds worlds, Consumer<String> skip) {
    long calls = scenario.acts().count();
    IntConsumer progress = done -> listener.advanced(scenario.source(), done, calls);
    Optional<String> obstacle = missingAbility(scenario);
    if (obstacle.isEmpty()) {
      ScenarioRun run =
          sliced(scenario, worlds, progress)
              .orElseGet(() -> ScenarioRun.comparing(scenario, judge, engine.reset(), progress));
      Optional<EngineUnderTest.Diagnosis> cause = engine.diagnosis();
      obstacle = cause.filter(each -> each.isKnown()).map(known -> RunReport.skippedAt(known, run));
      if (obstacle.isEmpty()) {
        return Optional.of(cause.map(each -> run.adding("Cause: " + each.cause())).orElse(run));
      }
    }
    ScenarioRun alone = ScenarioRun.comparing(scenario, judge, Lockstep.with(null), progress);
    if (!alone.passed()) {
      return Optional.of(alone);
    }
    skip.accept(obstacle.get());
    return Optional.empty();
  }

  private Optional<ScenarioRun> sliced(Scenario scenario, Worlds worlds, IntConsumer progress) {
    return engine instanceof EngineUnderTest.Twin twin && !keepsStates
        ? twin.rules().flatMap(rules -> SlicedPlayer.run(scenario, judge, worlds, rules, progress))
        : Optional.empty();
  }

  /**
   * Has TLC's interpreter confirm a failure before it is reported. That needs new worlds, since the
   * old ones remember the spec's answers and would evaluate nothing.
   */
  private void confirm(Scenario failed) {
    judge.confirming(
        () ->
            sliced(failed, new Worlds(judge), done -> {})
                .orElseGet(() -> ScenarioRun.of(failed, judge, null)));
  }

  private Optional<String> missingAbility(Scenario scenario) {
    for (Scenario.Act act : scenario.acts().toList()) {
      Optional<String> lack = engine.lackFor(act.move());
      if (lack.isPresent()) {
        String place = scenario.source() + ":" + act.number();
        return Optional.of(place + ": skipped, since it needs " + lack.get());
      }
    }
    return Optional.empty();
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

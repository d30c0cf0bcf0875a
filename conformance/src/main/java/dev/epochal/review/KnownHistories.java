package dev.epochal.review;

import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Decision;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Spec;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Counterexamples;
import dev.epochal.search.Design;
import dev.epochal.search.Pins;
import dev.epochal.support.Watchdog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The histories that ship with the spec, its scenarios and its pins, replayed under the proposal.
 */
final class KnownHistories {
  /** A scenario that passes under the base, and the line at which it fails under the proposal. */
  record FailingScenario(String path, String failure) {}

  private final Design base;
  private final Design changed;
  private final Set<Mode> modes;
  private final List<FailingScenario> failing = new CopyOnWriteArrayList<>();

  /** The histories that can take a second table, each with the name of its file or scope. */
  private final Map<History, String> sources = new LinkedHashMap<>();

  private int replayed;

  KnownHistories(Comparison comparison, Set<Mode> modes) {
    base = comparison.base();
    changed = comparison.changed();
    this.modes = modes;
  }

  void feedAsRecorded(Counterexamples into) {
    Spec spec = base.rules().spec();
    Watchdog.runStage(
        () -> {
          spec.files(".*\\.scenario")
              .forEach((path, text) -> feed(path, Scenario.parse(path, text), into));
          Pins.histories(spec)
              .filter(known -> modes.contains(known.mode()))
              .forEach(known -> feed(known, into));
        });
  }

  void feedWithASecondTable(Counterexamples into) {
    Watchdog.runStage(
        () -> {
          for (SecondTable second : SecondTable.values()) {
            sources.forEach(
                (history, source) ->
                    second
                        .addTo(history, base.judge())
                        .ifPresent(
                            wider ->
                                feed(source + ", with a second table", untilAWait(wider), into)));
          }
        });
  }

  int replayed() {
    return replayed;
  }

  List<FailingScenario> failing() {
    return List.copyOf(failing);
  }

  private void feed(String path, Scenario scenario, Counterexamples into) {
    if (modes.contains(scenario.mode())) {
      ScenarioRun run = ScenarioRun.of(scenario, changed.judge(), null);
      sources.put(scenario.history(), path);
      if (!run.passed() && ScenarioRun.of(scenario, base.judge(), null).passed()) {
        failing.add(new FailingScenario(path, run.failure().get(0)));
      }
      feed(path, run.passed() ? run.trace() : untilAWait(scenario.history()), into);
    }
  }

  private void feed(Counterexample pinned, Counterexamples into) {
    if (pinned.finding().byCarefulClient()) {
      sources.put(pinned.history(0), pinned.scope());
    }
    feed(pinned.scope(), untilAWait(pinned.history(0)), into);
  }

  private void feed(String source, Trace trace, Counterexamples into) {
    replayed++;
    into.take(source, trace);
  }

  /**
   * Runs a history up to its first call that is busy or blocked. A real client would retry that
   * call, but the written history goes on as if it had been made.
   */
  private Trace untilAWait(History history) {
    Trace trace = changed.tryOut(history);
    long made =
        trace.events().stream()
            .takeWhile(event -> !Decision.of(event.observed()).isAWait())
            .count();
    return new Trace(
        trace.events().stream().limit(made + 1).toList(), trace.mode(), trace.loopStart());
  }
}

package dev.epochal.check.review;

import dev.epochal.engines.ScenarioRun;
import dev.epochal.explore.Pins;
import dev.epochal.history.Decision;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Mode;
import dev.epochal.model.Spec;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Replays under the proposal the histories that ship with the spec: its scenarios and its pins. */
final class KnownHistories {
  /** A scenario that passes under the base, and where it now fails. */
  record Edit(String scenario, String failure) {}

  private final Sides sides;
  private final List<Edit> edits = new CopyOnWriteArrayList<>();
  private int replayed;

  KnownHistories(Sides sides) {
    this.sides = sides;
  }

  void replay(Set<Mode> modes, Harms harms) {
    Spec spec = sides.base().rules().spec();
    spec.files(".*\\.scenario")
        .forEach(
            (path, text) -> {
              Scenario scenario = Scenario.parse(path, text);
              Mode mode = Mode.of(scenario.history());
              if (modes.contains(mode)) {
                ScenarioRun run = ScenarioRun.of(scenario, sides.proposal(), null);
                replayed++;
                if (!run.passed() && ScenarioRun.of(scenario, sides.base(), null).passed()) {
                  edits.add(new Edit(path, run.failure().get(0)));
                }
                harms.consider(
                    path, mode, run.passed() ? run.trace() : asFarAsItApplies(scenario.history()));
              }
            });
    Pins.histories(spec)
        .filter(known -> modes.contains(known.mode()))
        .forEach(
            known -> {
              replayed++;
              harms.consider(known.scope(), known.mode(), asFarAsItApplies(known.history(0)));
            });
  }

  int replayed() {
    return replayed;
  }

  List<Edit> edits() {
    return List.copyOf(edits);
  }

  /**
   * A client retries a call that is busy or blocked, where a written history goes on as if it was
   * made.
   */
  private Trace asFarAsItApplies(History history) {
    Trace trace = sides.proposal().trace(history);
    long made =
        trace.events().stream()
            .takeWhile(event -> !Decision.of(event.observed()).isAWait())
            .count();
    return new Trace(
        trace.events().stream().limit(made + 1).toList(), trace.epochsOnly(), trace.loopStart());
  }
}

package dev.epochal.check.review;

import dev.epochal.engines.ScenarioRun;
import dev.epochal.explore.Pins;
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
                    path,
                    mode,
                    run.passed() ? run.trace() : sides.proposal().trace(scenario.history()));
              }
            });
    Pins.histories(spec)
        .filter(known -> modes.contains(known.mode()))
        .forEach(
            known -> {
              replayed++;
              harms.consider(known.scope(), known.mode(), sides.proposal().trace(known.history(0)));
            });
  }

  int replayed() {
    return replayed;
  }

  List<Edit> edits() {
    return List.copyOf(edits);
  }
}

package dev.epochal.review;

import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Decision;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Spec;
import dev.epochal.search.Pins;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Replays under the proposal the histories that ship with the spec: its scenarios and its pins. */
final class KnownHistories {
  /** A scenario that passes under the base, and where it now fails. */
  record Edit(String scenario, String failure) {}

  private record Origin(String name, Mode mode) {}

  private final Sides sides;
  private final List<Edit> edits = new CopyOnWriteArrayList<>();
  private final Map<History, Origin> stories = new LinkedHashMap<>();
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
              Mode mode = scenario.mode();
              if (modes.contains(mode)) {
                ScenarioRun run = ScenarioRun.of(scenario, sides.proposal(), null);
                replayed++;
                stories.put(scenario.history(), new Origin(path, mode));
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
              if (known.finding().byCarefulClient()) {
                stories.put(known.history(0), new Origin(known.scope(), known.mode()));
              }
              harms.consider(known.scope(), known.mode(), asFarAsItApplies(known.history(0)));
            });
  }

  /** Those that were replayed, again with a second table. */
  void replayBesideAnotherTable(Harms harms) {
    for (Bystander bystander : Bystander.values()) {
      stories.forEach(
          (story, origin) ->
              bystander
                  .beside(story, sides.base())
                  .ifPresent(
                      history -> {
                        replayed++;
                        harms.consider(
                            origin.name + ", with a second table",
                            origin.mode,
                            asFarAsItApplies(history));
                      }));
    }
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
    Trace trace = sides.proposal().tryOut(history);
    long made =
        trace.events().stream()
            .takeWhile(event -> !Decision.of(event.observed()).isAWait())
            .count();
    return new Trace(
        trace.events().stream().limit(made + 1).toList(), trace.mode(), trace.loopStart());
  }
}

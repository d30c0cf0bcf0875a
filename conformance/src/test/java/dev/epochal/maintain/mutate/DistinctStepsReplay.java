package dev.epochal.maintain.mutate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Lockstep;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.search.ReachedStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * The only test that PIT runs: the quick tier's distinct steps. It is named so that {@code make
 * test} leaves it out, since {@code make verify} replays every transition.
 */
class DistinctStepsReplay {
  /** PIT swaps mutants into a running JVM, so these outlive each. */
  private static final List<ReachedStep> ROOTS = roots();

  private static final List<ReachedStep> KILLERS = new ArrayList<>();

  @Test
  void theEngineAgreesWithTheSpec() {
    // Most mutants die of a step that killed a neighbour, and most others of a shallow one.
    Optional<ReachedStep> killer =
        KILLERS.stream()
            .filter(DistinctStepsReplay::disagreesOnTheWayTo)
            .findFirst()
            .or(() -> search(6))
            .or(() -> search(Integer.MAX_VALUE));
    killer.filter(step -> !KILLERS.contains(step)).ifPresent(KILLERS::add);
    assertThat(killer.map(ReachedStep::history)).isEmpty();
  }

  private static Optional<ReachedStep> search(int depth) {
    return search(ROOTS, Lockstep.with(new JavaEngine(Rules.CURRENT)), depth);
  }

  private static Optional<ReachedStep> search(List<ReachedStep> steps, Lockstep before, int depth) {
    for (ReachedStep step : steps) {
      Lockstep engine = before.copy();
      Optional<ReachedStep> wrong =
          !step.isTakenBy(engine)
              ? Optional.of(step)
              : step.depth() < depth ? search(step.children(), engine, depth) : Optional.empty();
      if (wrong.isPresent()) {
        return wrong;
      }
    }
    return Optional.empty();
  }

  private static boolean disagreesOnTheWayTo(ReachedStep last) {
    Lockstep engine = Lockstep.with(new JavaEngine(Rules.CURRENT));
    return last.path().stream().anyMatch(step -> !step.isTakenBy(engine));
  }

  private static List<ReachedStep> roots() {
    Spec spec = Spec.shipped();
    List<Scope> quick =
        spec.scopes().stream().filter(scope -> scope.tier() == Scope.Tier.QUICK).toList();
    return new Explorer(Cache.in(Cache.usualFolder()), Explorer.Limits.QUICK, Progress.SILENT)
        .cachedOrSearch(RuleSet.current(spec), quick).stream()
            .sorted(Comparator.comparing(result -> result.found().distinctSteps()))
            .flatMap(result -> result.found().steps().steps().stream())
            .filter(step -> step.depth() == 1)
            .toList();
  }
}

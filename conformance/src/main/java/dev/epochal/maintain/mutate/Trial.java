package dev.epochal.maintain.mutate;

import dev.epochal.engines.Numbering;
import dev.epochal.engines.SpecEngine;
import dev.epochal.maintain.mutate.Fate.Catch;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Watchdog;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlcFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what catches one mutant. Where it changes none of a scope's distinct steps, and no call
 * that a promise only asks about, the search would be the same search. So TLC runs only on the
 * others: the smallest first, until one catches.
 */
final class Trial {
  private static final String LIVENESS = "liveness";

  private final Mutant mutant;
  private final RuleSet rules;
  private final Spec unmutated;
  private final Explorer explorer;
  private @Nullable Evaluator evaluator;

  Trial(Mutant mutant, Spec unmutated, Explorer explorer) {
    this.unmutated = unmutated;
    this.mutant = mutant;
    this.rules = mutant.rules();
    this.explorer = explorer;
  }

  /** Given the unmutated spec's explorations. */
  Fate against(List<Explorer.Result> explored) {
    List<String> changed =
        unmutated.parsed().moduleNames().stream()
            .flatMap(module -> mutant.spec().changesFrom(unmutated, module, "Engine").stream())
            .toList();
    Fate fate = new Fate(mutant, Catch.NOTHING, "");
    for (Explorer.Result base : inOrder(explored)) {
      String scope = base.scope().name();
      // The wild client has no promise to break, so it can only show that the mutant differs.
      if (base.scope().isWild() && fate.caught() != Catch.NOTHING) {
        break;
      }
      boolean changesAStep;
      try {
        changesAStep = changesAStep(base);
      } catch (NoVerdict failure) {
        if (!(failure.getCause() instanceof TlcFailure)) {
          throw failure;
        }
        return new Fate(mutant, Catch.EVALUATION, scope);
      }
      if (!changesAStep && !base.asksAboutUnmadeCalls(unmutated.parsed(), changed)) {
        continue;
      }
      try {
        List<Finding> findings = base.scope().isWild() ? List.of() : newFindings(base);
        Fate here = new Fate(mutant, Catch.PROMISE, scope, findings);
        if (here.promises().contains(mutant.aim())) {
          return here;
        } else if (!findings.isEmpty() && fate.caught() != Catch.PROMISE) {
          fate = here;
        } else if (changesAStep && fate.caught() == Catch.NOTHING) {
          fate = new Fate(mutant, Catch.CONFORMANCE, scope);
        }
      } catch (NoVerdict failure) {
        if (fate.caught() != Catch.PROMISE) {
          fate = new Fate(mutant, Catch.UNDECIDED, String.valueOf(failure.getMessage()));
        }
      }
      if (fate.caught() == Catch.PROMISE && mutant.aim().isEmpty()) {
        break;
      }
    }
    return fate;
  }

  private List<Explorer.Result> inOrder(List<Explorer.Result> results) {
    boolean aimsAtLiveness = mutant.aim().equals(LIVENESS);
    return results.stream()
        .sorted(
            Comparator.comparing((Explorer.Result result) -> result.scope().isWild())
                .thenComparing(result -> result.scope().checksLiveness() != aimsAtLiveness)
                .thenComparing(result -> result.found().transitions()))
        .toList();
  }

  /** A dropped guard changes just the steps that it decided. */
  private boolean changesAStep(Explorer.Result base) {
    if (!mutant.guard().isEmpty()) {
      return base.found().guards().containsKey(mutant.guard());
    }
    if (evaluator == null) {
      evaluator = rules.evaluator();
    }
    SpecEngine engine = SpecEngine.initial(evaluator, Numbering.of(base.scope()));
    return !Watchdog.stage(() -> base.found().steps().agreesWith(engine));
  }

  private List<Finding> newFindings(Explorer.Result base) {
    List<Finding> findings =
        new ArrayList<>(findings(explorer.cachedOrSearch(rules, base.scope(), null)));
    findings.removeAll(findings(base));
    return findings;
  }

  private static List<Finding> findings(Explorer.Result result) {
    return result.found().findings().stream().map(Counterexample::finding).toList();
  }
}

package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.explore.Explorer;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which scopes to explore, and within what limits. */
final class SearchOptions {
  @Option(names = "--scope", paramLabel = "NAME", split = ",", description = "Only these scopes.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--tier", paramLabel = "TIER", description = "quick or deep (default: quick).")
  private Scope.Tier tier = Scope.Tier.QUICK;

  @Mixin private LimitOptions limits = new LimitOptions();

  List<Scope> scopes(Spec spec) {
    List<Scope> scopes =
        names.isEmpty()
            ? spec.scopes().stream().filter(scope -> scope.tier() == tier).toList()
            : names.stream().distinct().map(spec::scope).toList();
    if (scopes.isEmpty()) {
      throw new BadInput("the spec has no scopes in the " + Words.lower(tier.name()) + " tier");
    }
    return scopes;
  }

  /**
   * The scopes for a client without some obligations: unless named, those that have such a lapse.
   */
  List<Scope> scopes(Judge judge, List<String> without) {
    Set<String> known = judge.catalog().obligations().keySet();
    without.forEach(name -> Words.requireKnown("obligation", name, known));
    List<Scope> scopes =
        scopes(judge.rules().spec()).stream()
            .filter(
                scope ->
                    without.isEmpty()
                        || !names.isEmpty()
                        || !Collections.disjoint(scope.lapses(), without))
            .toList();
    if (scopes.isEmpty()) {
      throw new NoVerdict(
          "no scope of this tier lets the client break " + String.join(" or ", without));
    }
    return scopes;
  }

  /** Whether the scopes are the whole quick tier, which fires every guard. */
  boolean isWholeTier() {
    return names.isEmpty() && tier == Scope.Tier.QUICK;
  }

  Explorer explorer(Spec spec, PrintWriter err) {

    return limits.explorer(Explorer.Limits.of(scopes(spec)), err);
  }
}

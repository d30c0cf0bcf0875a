package dev.epochal.maintain.mutate;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.search.Cache;
import dev.epochal.search.Finding;
import dev.epochal.support.Digest;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finished mutants, kept so that a stopped run resumes. */
record Fates(Cache cache, RuleSet unmutated, List<Scope> scopes) {
  private record Kept(Fate.Catch caught, String where, List<Finding> findings) {}

  Fate recall(Mutant mutant, Function<Mutant, Fate> trial) {
    String question = mutant.name() + Digest.of(mutant.spec().modules());
    Cache.Entry<Kept> entry = cache.verdict(Kept.class, question, unmutated, scopes);
    Optional<Kept> kept = entry.get();
    if (kept.isPresent()) {
      return new Fate(mutant, kept.get().caught(), kept.get().where(), kept.get().findings());
    }
    Fate fate = trial.apply(mutant);
    if (!fate.gaveUp()) {
      entry.put(new Kept(fate.caught(), fate.where(), fate.findings()));
    }
    return fate;
  }
}

package dev.epochal.maintain.mutate;

import dev.epochal.engines.Judge;
import dev.epochal.maintain.mutate.MutantResult.CaughtBy;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.Digest;
import dev.epochal.support.Parallel;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Tests mutants of the judge's spec on some scopes. */
public record Mutation(Explorer explorer, Judge judge, List<Scope> scopes) {
  /** If these are {@code all} the mutants, the report fails unless each promise is broken. */
  public Report run(List<Mutant> mutants, boolean all, Consumer<String> progress) {
    List<Explorer.Result> unmutated = explorer.cachedOrSearch(judge.rules(), scopes);
    Explorer quiet = new Explorer(explorer.cache(), explorer.limits(), Progress.SILENT);
    Function<Mutant, MutantResult> test =
        mutant -> new MutantTester(mutant, judge.rules().spec(), quiet).against(unmutated);
    AtomicInteger done = new AtomicInteger();
    List<MutantResult> results =
        Parallel.map(
            mutants,
            mutant -> {
              MutantResult result = cachedOrTest(mutant, test);
              String place = done.incrementAndGet() + " of " + mutants.size();
              progress.accept(place + ", " + mutant.name() + ": " + result.describe());
              return result;
            });
    return new MutationReport(judge, unmutated, results).report(all);
  }

  /** Caches each final result, so that a run which was stopped goes on where it left off. */
  MutantResult cachedOrTest(Mutant mutant, Function<Mutant, MutantResult> test) {
    String question = mutant.name() + Digest.of(mutant.spec().modules());
    Cache.Entry<MutantResult> entry =
        explorer.cache().verdict(MutantResult.class, question, judge.rules(), scopes);
    MutantResult result = entry.get().orElseGet(() -> test.apply(mutant));
    // A search that gave up, and so missed the promise that the mutant aims at, is tried again.
    if (result.caught() != CaughtBy.UNDECIDED
        && (mutant.target().isEmpty() || result.promises().contains(mutant.target()))) {
      entry.put(result);
    }
    return result;
  }
}

package dev.epochal.incident;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.support.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the shortest histories that end in a symptom: one for each lapse that can cause it. */
public record SymptomSearch(Explorer explorer, Judge judge, List<Scope> scopes) {
  /** How many of a scope's steps are traced in looking for the one with the fewest lapses. */
  private static final int STEPS_TRIED = 50;

  /**
   * The histories that were found.
   *
   * @param counterexamples those that are findings of a scope
   * @param traces other histories, whose last call fires the guard
   * @param results what each scope's search gave
   */
  record Found(
      List<Counterexample> counterexamples, List<Trace> traces, List<Explorer.Result> results) {}

  /** The quick scopes whose pins have a finding that ends in the guard. */
  public static List<Scope> scopesKnownToFire(Spec spec, String guard) {
    return spec.scopes().stream()
        .filter(scope -> scope.tier() == Scope.Tier.QUICK)
        .filter(
            scope ->
                Pins.of(spec, scope).stream()
                    .flatMap(pins -> pins.findings().stream())
                    .anyMatch(known -> known.guard().equals(guard)))
        .toList();
  }

  /** Finds the histories that end in a flaw. An empty name matches any. */
  Found flaw(String promise, String kind) {
    if (!promise.isEmpty()) {
      Words.requireKnown("promise", promise, judge.catalog().promises().keySet());
    }
    if (!kind.isEmpty()) {
      Words.requireKnown("flaw", kind, judge.catalog().flaws().keySet());
    }
    List<Explorer.Result> results = searchAllButWild();
    Predicate<Finding> isSymptom =
        finding ->
            (promise.isEmpty() || finding.promise().equals(promise))
                && (kind.isEmpty() || finding.kind().equals(kind));
    return new Found(causes(results, isSymptom), List.of(), results);
  }

  /**
   * Finds the histories that end in a guard. It prefers, in this order: a finding, any step of a
   * client that is not wild, a finding after data has been lost, and a step of the wild client.
   */
  Found guard(String name) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results = explorer.cachedOrSearch(judge.rules(), scopes);
    Predicate<Finding> fires = finding -> finding.guard().equals(name);
    List<Counterexample> causes = causes(results, fires);
    List<Trace> traces = List.of();
    if (causes.isEmpty()) {
      traces = anyStep(name, results.stream().filter(result -> !result.scope().isWild()));
    }
    if (causes.isEmpty() && traces.isEmpty()) {
      causes = causes(searchPastLosses(results), fires);
      traces = causes.isEmpty() ? anyStep(name, results.stream()) : traces;
    }
    return new Found(causes, traces, results);
  }

  /** Finds the histories that end in a guard and pass a filter. */
  Found guard(String name, Predicate<History> fits) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results = searchAllButWild();
    List<Trace> traces = fitting(name, results, fits);
    if (traces.isEmpty()) {
      traces = fitting(name, searchPastLosses(results), fits);
    }
    return new Found(List.of(), traces, results);
  }

  private List<Explorer.Result> searchAllButWild() {
    return explorer.cachedOrSearch(
        judge.rules(), scopes.stream().filter(scope -> !scope.isWild()).toList());
  }

  private List<Trace> fitting(
      String guard, List<Explorer.Result> results, Predicate<History> fits) {
    Map<List<String>, Trace> byLapses = new LinkedHashMap<>();
    results.stream()
        .flatMap(result -> Stream.concat(findingsOf(guard, result), endingIn(guard, result)))
        .distinct()
        .sorted(Comparator.comparing(history -> history.moves().size()))
        .filter(fits)
        .map(judge::trace)
        .forEach(trace -> byLapses.putIfAbsent(trace.breaches(), trace));
    return List.copyOf(byLapses.values());
  }

  private static Stream<History> findingsOf(String guard, Explorer.Result result) {
    return result.found().findings().stream()
        .filter(found -> found.finding().guard().equals(guard))
        .flatMap(found -> IntStream.range(0, found.witnesses().size()).mapToObj(found::history));
  }

  private static Stream<History> endingIn(String guard, Explorer.Result result) {
    return !result.found().guards().containsKey(guard)
        ? Stream.empty()
        : result.found().steps().steps().stream()
            .filter(step -> step.effect().decision().guard().equals(guard))
            .map(step -> new History(step.history(), result.scope().mode()));
  }

  /**
   * A search ends a history at its first silent loss, but a symptom may show only later. So this
   * searches the scopes that lose data again, and lets their histories go on.
   */
  private List<Explorer.Result> searchPastLosses(List<Explorer.Result> results) {
    return explorer.cachedOrSearch(
        judge.rules(),
        results.stream()
            .filter(this::losesData)
            .map(result -> result.scope().withFeature("run-on"))
            .toList());
  }

  private boolean losesData(Explorer.Result result) {
    return result.found().findings().stream()
        .anyMatch(found -> found.harm(judge) == Harm.SILENT_LOSS);
  }

  private List<Counterexample> causes(List<Explorer.Result> results, Predicate<Finding> isSymptom) {
    Map<String, Counterexample> byLapse = new LinkedHashMap<>();
    results.stream()
        .flatMap(result -> result.found().findings().stream())
        .filter(found -> isSymptom.test(found.finding()))
        .sorted(Counterexample.SHORTEST_FIRST)
        .forEach(found -> byLapse.putIfAbsent(found.finding().lapse(), found));
    return List.copyOf(byLapse.values());
  }

  /** The step that fires a guard after the fewest lapses and calls, whether or not it is a flaw. */
  private List<Trace> anyStep(String guard, Stream<Explorer.Result> results) {
    return results
        .flatMap(result -> endingIn(guard, result).limit(STEPS_TRIED).map(judge::trace))
        .min(
            Comparator.comparing((Trace trace) -> trace.breaches().size())
                .thenComparing(trace -> trace.events().size()))
        .stream()
        .toList();
  }
}

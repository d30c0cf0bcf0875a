package dev.epochal.incident;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * From a symptom to the shortest histories that end in it, one for each obligation that can be to
 * blame.
 */
public record SymptomSearch(Explorer explorer, Judge judge, List<Scope> scopes) {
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

  /** Either name may be empty, and then any will do. */
  public Report flaw(String promise, String kind) {
    if (!promise.isEmpty()) {
      Words.requireKnown("promise", promise, judge.catalog().promises().keySet());
    }
    if (!kind.isEmpty()) {
      Words.requireKnown("flaw", kind, judge.catalog().flaws().keySet());
    }
    List<Explorer.Result> results =
        explorer.cachedOrSearch(
            judge.rules(), scopes.stream().filter(scope -> !scope.isWild()).toList());
    Predicate<Finding> isSymptom =
        finding ->
            (promise.isEmpty() || finding.promise().equals(promise))
                && (kind.isEmpty() || finding.kind().equals(kind));
    return report(
        promise.isEmpty() ? kind : "a breach of " + promise + (kind.isEmpty() ? "" : " by " + kind),
        causes(results, isSymptom),
        results);
  }

  public Report guard(String name) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results = explorer.cachedOrSearch(judge.rules(), scopes);
    Predicate<Finding> fires = finding -> finding.guard().equals(name);
    List<Story> stories = causes(results, fires);
    if (stories.isEmpty()) {
      stories = anyStep(name, results.stream().filter(result -> !result.scope().isWild()));
    }
    if (stories.isEmpty()) {
      stories = causes(runOn(results), fires);
    }
    if (stories.isEmpty()) {
      stories = anyStep(name, results.stream());
    }
    return report(name, stories, results);
  }

  /** The same, among the histories that leave the node as it is known to have been. */
  public Report guard(String name, Predicate<History> fits) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results =
        explorer.cachedOrSearch(
            judge.rules(), scopes.stream().filter(scope -> !scope.isWild()).toList());
    List<Story> stories = fitting(name, results, fits);
    if (stories.isEmpty()) {
      stories = fitting(name, runOn(results), fits);
    }
    return report(name + " in that state", stories, results);
  }

  private List<Story> fitting(
      String guard, List<Explorer.Result> results, Predicate<History> fits) {
    Map<List<String>, Story> byLapses = new LinkedHashMap<>();
    results.stream()
        .flatMap(result -> Stream.concat(witnesses(guard, result), endingIn(guard, result)))
        .distinct()
        .sorted(Comparator.comparing(history -> history.moves().size()))
        .filter(fits)
        .map(judge::trace)
        .forEach(
            trace ->
                byLapses.computeIfAbsent(
                    trace.breaches(), lapses -> story(guard, String.join(".", lapses), trace)));
    return List.copyOf(byLapses.values());
  }

  private static Stream<History> witnesses(String guard, Explorer.Result result) {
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

  private Story story(String guard, String lapses, Trace trace) {
    return Story.of(
        StringUtils.stripEnd(judge.rules().name() + "." + guard + "." + lapses, "."),
        List.of("The last call ends in " + guard + "."),
        trace,
        judge.rules());
  }

  /** A history ends where data first goes wrong, and a symptom may show only later. */
  private List<Explorer.Result> runOn(List<Explorer.Result> results) {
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

  private List<Story> causes(List<Explorer.Result> results, Predicate<Finding> isSymptom) {
    Map<String, Counterexample> byLapse = new LinkedHashMap<>();
    results.stream()
        .flatMap(result -> result.found().findings().stream())
        .filter(found -> isSymptom.test(found.finding()))
        .sorted(Counterexample.SHORTEST_FIRST)
        .forEach(found -> byLapse.putIfAbsent(found.finding().lapse(), found));
    return byLapse.values().stream().map(found -> Story.of(found, judge)).toList();
  }

  /** For a guard that breaks no promise by firing, or that only the wild client gets to. */
  private List<Story> anyStep(String guard, Stream<Explorer.Result> results) {
    return results
        .flatMap(result -> endingIn(guard, result).limit(50).map(judge::trace))
        .min(
            Comparator.comparing((Trace trace) -> trace.breaches().size())
                .thenComparing(trace -> trace.events().size()))
        .map(trace -> story(guard, "", trace))
        .stream()
        .toList();
  }

  private Report report(String symptom, List<Story> stories, List<Explorer.Result> results) {
    String verdict =
        stories.isEmpty()
            ? "NOT FOUND: no history within the bounds ends in " + symptom
            : "FOUND: " + Words.count(stories.size(), "way") + " to " + symptom;
    return new Report(
        "find",
        stories.isEmpty() ? Status.NOTHING_NEW : Status.FOUND,
        verdict + " under " + judge.rules().name() + ".",
        List.of(
            Section.of("causes", "Causes")
                .table(
                    List.of("obligation broken", "calls"),
                    stories.stream()
                        .map(
                            story ->
                                Section.row(
                                    StringUtils.defaultIfEmpty(
                                        String.join(", ", story.trace().breaches()), "none"),
                                    story.trace().events().size()))),
            Section.of("histories", "Histories").stories(stories.stream()),
            Verification.explored(results),
            leftOut(results)));
  }

  private Section leftOut(List<Explorer.Result> results) {
    Set<String> searched = results.stream().map(result -> result.scope().name()).collect(toSet());
    Map<Scope.Tier, String> left =
        judge.rules().spec().scopes().stream()
            .filter(scope -> !searched.contains(scope.name()))
            .collect(
                groupingBy(
                    Scope::tier, TreeMap::new, Collectors.mapping(Scope::name, joining(", "))));
    return Section.of("left-out", "Scopes left out")
        .notes(
            left.entrySet().stream()
                .map(
                    tier ->
                        "Of the "
                            + Words.lower(tier.getKey().name())
                            + " tier: "
                            + tier.getValue()
                            + ".")
                .toList());
  }
}

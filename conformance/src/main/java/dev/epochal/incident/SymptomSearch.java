package dev.epochal.incident;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the shortest histories that end in a symptom: one for each lapse that can cause it. */
public record SymptomSearch(Explorer explorer, Judge judge, List<Scope> scopes) {
  /** How many of a scope's steps are traced in looking for the one with the fewest lapses. */
  private static final int STEPS_TRIED = 50;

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
  public Report flaw(String promise, String kind) {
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
    String symptom =
        promise.isEmpty() ? kind : "a breach of " + promise + (kind.isEmpty() ? "" : " by " + kind);
    return new FindReport(judge.rules(), results).of(symptom, causes(results, isSymptom));
  }

  /**
   * Finds the histories that end in a guard. It prefers, in this order: a finding, any step of a
   * client that is not wild, a finding after data has been lost, and a step of the wild client.
   */
  public Report guard(String name) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results = explorer.cachedOrSearch(judge.rules(), scopes);
    Predicate<Finding> fires = finding -> finding.guard().equals(name);
    List<Story> stories = causes(results, fires);
    if (stories.isEmpty()) {
      stories = anyStep(name, results.stream().filter(result -> !result.scope().isWild()));
    }
    if (stories.isEmpty()) {
      stories = causes(searchPastLosses(results), fires);
    }
    if (stories.isEmpty()) {
      stories = anyStep(name, results.stream());
    }
    return new FindReport(judge.rules(), results).of(name, stories);
  }

  /** Finds the histories that end in a guard and pass a filter. */
  public Report guard(String name, Predicate<History> fits) {
    Words.requireKnown("guard", name, judge.rules().guards());
    List<Explorer.Result> results = searchAllButWild();
    List<Story> stories = fitting(name, results, fits);
    if (stories.isEmpty()) {
      stories = fitting(name, searchPastLosses(results), fits);
    }
    return new FindReport(judge.rules(), results).of(name + " in that state", stories);
  }

  /** The sections that {@code validate} adds for a death of which the logs show only a dump. */
  public List<Section> forDump(String guard, QueueDump dump) {
    Section heading = Section.of("search", "The ways to this death, by WiredTiger's dump");
    String wider =
        "To search every scope, give the error lines to epochal find --guard, in one argument.";
    try {
      Report found = guard(guard, StateFilter.of(dump, judge));
      List<Section> sections = new ArrayList<>(found.without("left-out").sections());
      sections.add(0, heading.notes(List.of(found.verdict(), wider)));
      return sections;
    } catch (NoVerdict e) {
      return List.of(heading.notes(List.of("The search did not finish: " + e.getMessage(), wider)));
    }
  }

  private List<Explorer.Result> searchAllButWild() {
    return explorer.cachedOrSearch(
        judge.rules(), scopes.stream().filter(scope -> !scope.isWild()).toList());
  }

  /** The shortest history that fits for each set of lapses. Its scenario is named for them. */
  private List<Story> fitting(
      String guard, List<Explorer.Result> results, Predicate<History> fits) {
    Map<List<String>, Trace> byLapses = new LinkedHashMap<>();
    results.stream()
        .flatMap(result -> Stream.concat(findingsOf(guard, result), endingIn(guard, result)))
        .distinct()
        .sorted(Comparator.comparing(history -> history.moves().size()))
        .filter(fits)
        .map(judge::trace)
        .forEach(trace -> byLapses.putIfAbsent(trace.breaches(), trace));
    return byLapses.values().stream().map(trace -> story(guard, trace, trace.breaches())).toList();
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
    List<Scope> losing = new ArrayList<>();
    for (Explorer.Result result : results) {
      if (result.found().findings().stream().anyMatch(f -> f.harm(judge) == Harm.SILENT_LOSS)) {
        losing.add(result.scope().withFeature("run-on"));
      }
    }
    return explorer.cachedOrSearch(judge.rules(), losing);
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

  /** The step that fires a guard after the fewest lapses and calls, whether or not it is a flaw. */
  private List<Story> anyStep(String guard, Stream<Explorer.Result> results) {
    return results
        .flatMap(result -> endingIn(guard, result).limit(STEPS_TRIED).map(judge::trace))
        .min(
            Comparator.comparing((Trace trace) -> trace.breaches().size())
                .thenComparing(trace -> trace.events().size()))
        .map(trace -> List.of(story(guard, trace, List.of())))
        .orElse(List.of());
  }

  private Story story(String guard, Trace trace, List<String> suffixes) {
    String name = judge.rules().name() + "." + guard + "." + String.join(".", suffixes);
    List<String> explanation = List.of("The last call ends in " + guard + ".");
    return Story.of(StringUtils.stripEnd(name, "."), explanation, trace, judge.rules());
  }
}

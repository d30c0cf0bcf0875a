package dev.epochal.incident;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Explorer;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Words the report of {@code find}. */
public record FindReport(SymptomSearch search) {
  /** The report on a broken promise or a kind of flaw. An empty name matches any. */
  public Report flaw(String promise, String kind) {
    String symptom =
        promise.isEmpty() ? kind : "a breach of " + promise + (kind.isEmpty() ? "" : " by " + kind);
    return report(symptom, search.flaw(promise, kind), trace -> "");
  }

  public Report guard(String name) {
    return report(name, search.guard(name), trace -> "");
  }

  /** The report on a guard that fired in a known state. Each scenario is named for its lapses. */
  public Report guard(String name, Predicate<History> fits) {
    return report(
        name + " in that state",
        search.guard(name, fits),
        trace -> String.join(".", trace.breaches()));
  }

  /** The sections that {@code validate} adds for a death of which the logs show only a dump. */
  public static List<Section> forDump(Supplier<Report> find) {
    Section heading = Section.of("search", "The ways to this death, by WiredTiger's dump");
    String wider =
        "To search every scope, give the error lines to epochal find --guard, in one argument.";
    try {
      Report found = find.get();
      return Stream.concat(
              Stream.of(heading.notes(List.of(found.verdict(), wider))),
              found.without("left-out").sections().stream())
          .toList();
    } catch (NoVerdict e) {
      return List.of(heading.notes(List.of("The search did not finish: " + e.getMessage(), wider)));
    }
  }

  private Report report(String symptom, SymptomSearch.Found found, Function<Trace, String> suffix) {
    Judge judge = search.judge();
    List<Story> stories =
        Stream.concat(
                found.counterexamples().stream().map(each -> Story.of(each, judge)),
                found.traces().stream().map(trace -> story(trace, suffix.apply(trace))))
            .toList();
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
                        .map(Story::trace)
                        .map(trace -> Section.row(lapses(trace), trace.events().size()))),
            Section.of("histories", "Histories").stories(stories.stream()),
            Verification.explored(found.results()),
            leftOut(found.results())));
  }

  private static String lapses(Trace trace) {
    return trace.breaches().isEmpty() ? "none" : String.join(", ", trace.breaches());
  }

  private Story story(Trace trace, String suffix) {
    RuleSet rules = search.judge().rules();
    String guard = trace.events().get(trace.events().size() - 1).observed().guard();
    return Story.of(
        StringUtils.stripEnd(rules.name() + "." + guard + "." + suffix, "."),
        List.of("The last call ends in " + guard + "."),
        trace,
        rules);
  }

  private Section leftOut(List<Explorer.Result> results) {
    Set<String> searched = results.stream().map(result -> result.scope().name()).collect(toSet());
    List<String> notes = new ArrayList<>();
    for (Scope.Tier tier : Scope.Tier.values()) {
      String names =
          search.judge().rules().spec().scopes().stream()
              .filter(scope -> scope.tier() == tier && !searched.contains(scope.name()))
              .map(Scope::name)
              .collect(joining(", "));
      if (!names.isEmpty()) {
        notes.add("Of the " + Words.lower(tier.name()) + " tier: " + names + ".");
      }
    }
    return Section.of("left-out", "Scopes left out").notes(notes);
  }
}

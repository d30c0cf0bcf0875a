package dev.epochal.incident;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Words the report of {@code find}.
 *
 * @param results what each scope's search gave
 */
record FindReport(RuleSet rules, List<Explorer.Result> results) {
  Report of(String symptom, List<Story> stories) {
    String verdict =
        stories.isEmpty()
            ? "NOT FOUND: no history within the bounds ends in " + symptom
            : "FOUND: " + Words.count(stories.size(), "way") + " to " + symptom;
    Stream<List<Object>> causes = stories.stream().map(story -> cause(story.trace()));
    return new Report(
        "find",
        stories.isEmpty() ? Status.NOTHING_NEW : Status.FOUND,
        verdict + " under " + rules.name() + ".",
        List.of(
            Section.of("causes", "Causes").table(List.of("obligation broken", "calls"), causes),
            Section.of("histories", "Histories").stories(stories.stream()),
            Verification.explored(results),
            leftOut()));
  }

  private static List<Object> cause(Trace trace) {
    String lapses = trace.breaches().isEmpty() ? "none" : String.join(", ", trace.breaches());
    return Section.row(lapses, trace.events().size());
  }

  private Section leftOut() {
    Set<String> searched = results.stream().map(result -> result.scope().name()).collect(toSet());
    List<String> notes = new ArrayList<>();
    for (Scope.Tier tier : Scope.Tier.values()) {
      String names =
          rules.spec().scopes().stream()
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

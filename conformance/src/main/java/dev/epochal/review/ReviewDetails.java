package dev.epochal.review;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.JavaEngine;
import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.ComparedFinding;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import dev.epochal.verify.ConformanceCheck;
import dev.epochal.verify.Verification;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sections of a review that list everything. */
record ReviewDetails(Review review, List<Change> changes) {
  private static final List<String> COLUMNS =
      List.of("change", "mode", "harm", "finding", "the same history");

  List<Section> sections() {
    RuleSet rules = review.comparison.changed().rules();
    Stream<Story> histories = changes.stream().map(change -> change.story(review.comparison));
    return List.of(
        Section.of("rules", "Redefined rules")
            .notes(
                rules.isCurrent()
                    ? List.of()
                    : List.of(
                        rules.redefined().isEmpty()
                            ? "None."
                            : String.join(", ", rules.redefined().keySet()))),
        Section.of("careful", "For " + whoKeepsEverything())
            .table(
                COLUMNS,
                changes.stream()
                    .filter(change -> change.finding().byCarefulClient())
                    .map(this::row)
                    .distinct()),
        Section.of("lapses", "For a client with one lapse")
            .table(
                Stream.concat(Stream.of("lapse"), COLUMNS.stream()).toList(),
                changes.stream()
                    .filter(change -> !change.finding().byCarefulClient())
                    .sorted(Comparator.comparing(change -> change.finding().lapse()))
                    .map(
                        change ->
                            Stream.concat(Stream.of(change.finding().lapse()), row(change).stream())
                                .toList())
                    .distinct()),
        review.scopes.callChanges().table(),
        Section.of("scenarios", "Scenarios whose expectations change")
            .notes(
                review.known.failing().stream()
                    .map(KnownHistories.FailingScenario::failure)
                    .toList()),
        Verification.explored(review.scopes.results()),
        Section.of("histories", "Histories")
            .stories(Stream.concat(histories, review.scopes.callChanges().stories())));
  }

  Section twin() {
    Section section = Section.ofFailures("twin", "Java twin");
    if (JavaEngine.twinOf(review.comparison.changed().rules().name()).isEmpty()) {
      return section
          .notes(List.of("There is none, and a review needs none."))
          .shown(Section.Showing.NEVER);
    }
    long steps =
        review.scopes.results().stream().mapToLong(result -> result.found().distinctSteps()).sum();
    return mismatched()
        .map(
            result ->
                section
                    .notes(List.of("It does not conform."))
                    .stories(
                        Stream.of(
                            ConformanceCheck.story(
                                result.scope(),
                                requireNonNull(result.found().mismatch()),
                                review.comparison.changed().judge()))))
        .orElse(
            section
                .notes(List.of("It conforms on all " + Words.count(steps, "distinct step") + "."))
                .shown(Section.Showing.FOLDED));
  }

  Optional<Explorer.Result> mismatched() {
    return review.scopes.results().stream()
        .filter(result -> result.found().mismatch() != null)
        .findFirst();
  }

  private String whoKeepsEverything() {
    return Mode.clients(
        changes.stream()
            .filter(change -> change.finding().byCarefulClient())
            .map(change -> change.compared().mode()));
  }

  private List<Object> row(Change change) {
    ComparedFinding compared = change.compared();
    String other =
        change.meaning().isOld()
            ? review.comparison.changed().title()
            : review.comparison.base().title();
    return Section.row(
        change.judgement(),
        compared.mode().word(),
        compared.harm().words(),
        compared.finding().what(),
        compared.harmThere().words() + " under " + other);
  }
}

package dev.epochal.review;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.JavaEngine;
import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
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
    RuleSet rules = review.sides.proposal().rules();
    Stream<Story> histories = changes.stream().map(change -> change.story(review.sides));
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
        review.calls().table(),
        Section.of("scenarios", "Scenarios whose expectations change")
            .notes(review.known.edits().stream().map(KnownHistories.Edit::failure).toList()),
        Verification.explored(review.results()),
        Section.of("histories", "Histories")
            .stories(Stream.concat(histories, review.calls().stories())));
  }

  Section twin() {
    Section section = Section.ofFailures("twin", "Java twin");
    if (JavaEngine.twinOf(review.sides.proposal().rules().name()).isEmpty()) {
      return section
          .notes(List.of("There is none, and a review needs none."))
          .shown(Section.Showing.NEVER);
    }
    long steps =
        review.results().stream().mapToLong(result -> result.found().distinctSteps()).sum();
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
                                review.sides.proposal()))))
        .orElse(
            section
                .notes(List.of("It conforms on all " + Words.count(steps, "distinct step") + "."))
                .shown(Section.Showing.FOLDED));
  }

  Optional<Explorer.Result> mismatched() {
    return review.results().stream()
        .filter(result -> result.found().mismatch() != null)
        .findFirst();
  }

  private String whoKeepsEverything() {
    return Mode.clients(
        changes.stream()
            .filter(change -> change.finding().byCarefulClient())
            .map(change -> change.shift().counterexample().mode()));
  }

  private List<Object> row(Change change) {
    Shift shift = change.shift();
    String other = change.meaning().isOld() ? review.sides.proposalName() : review.sides.baseName();
    return Section.row(
        change.judgement(),
        shift.counterexample().mode().word(),
        shift.harm().words(),
        shift.finding().what(),
        shift.harmThere().words() + " under " + other);
  }
}

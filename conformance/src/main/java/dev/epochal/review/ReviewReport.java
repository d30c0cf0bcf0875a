package dev.epochal.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.review.Change.Meaning;
import dev.epochal.review.Conclusion.Verdict;
import dev.epochal.search.ComparedFinding;
import dev.epochal.search.Comparison;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A review on one screen: the verdict, the worst history, and a line for each other cause. */
final class ReviewReport {
  private static final int LINES = 5;

  private final Review review;
  private final Comparison comparison;
  private final Assessment assessment;
  private final Verdict verdict;

  ReviewReport(Review review) {
    this.review = review;
    comparison = review.comparison;
    assessment = new Assessment(review);
    verdict = assessment.verdict;
  }

  /**
   * The report of a review, of rules or of a procedure, that was interrupted before it found a
   * harm.
   */
  static Report interrupted(Review review) {
    return new Report(
        "review",
        Status.NO_VERDICT,
        "NO VERDICT: %s against %s: it was interrupted before any harm was found."
            .formatted(review.comparison.changed().title(), review.comparison.base().title()),
        List.of(new ReviewExtent(review).section(List.of())));
  }

  Conclusion conclusion() {
    return new Conclusion(
        verdict,
        gist(),
        having(Meaning.WORSE).stream()
            .map(change -> new Conclusion.Harmful(change.finding(), change.compared().harm()))
            .toList(),
        new ReviewDetails(review, assessment.changes).mismatched().isEmpty());
  }

  Report report() {
    ReviewDetails details = new ReviewDetails(review, assessment.changes);
    List<Section> sections =
        new ArrayList<>(
            List.of(
                cautions(),
                clients(),
                worst(),
                causes(),
                gains(),
                steps(),
                scenarios(),
                details.twin(),
                new ReviewExtent(review).section(assessment)));
    details.sections().forEach(section -> sections.add(section.shown(Section.Showing.FOLDED)));
    boolean conforms = details.mismatched().isEmpty();
    Status status =
        verdict == Verdict.NO_VERDICT
            ? Status.NO_VERDICT
            : verdict == Verdict.WORSE || !conforms ? Status.FOUND : Status.NOTHING_NEW;
    return new Report(
        "review",
        status,
        "%s: %s against %s: %s%s.%s"
            .formatted(
                verdict.words(),
                comparison.changed().title(),
                comparison.base().title(),
                gist(),
                conforms ? "" : "; its Java twin does not conform",
                verdict == Verdict.WORSE ? "" : new ReviewExtent(review).leftOut()),
        sections);
  }

  /** The verdict's reason, in one clause. */
  private String gist() {
    String within = review.plan.beyond().isEmpty() ? "within the bounds" : "as far as was searched";
    return switch (verdict) {
      case NO_VERDICT -> assessment.whyNoVerdict().orElseThrow();
      case WORSE -> "it brings " + having(Meaning.WORSE).get(0).told();
      case BETTER -> {
        Change best = having(Meaning.BETTER).get(0);
        yield "it "
            + (best.onBothSides() ? "narrows " : "removes ")
            + best.told()
            + ", and nothing got worse "
            + within;
      }
      case CHANGED ->
          (assessment.lostWork.lost().isEmpty()
                  ? ""
                  : "the client can no longer " + assessment.lostWork.lost().get(0) + "; ")
              + (assessment.editedChecks.isEmpty() ? "" : "its checks differ; ")
              + Words.count(assessment.changedSteps().size(), "kind")
              + " of call changed, and nothing got worse "
              + within;
      case NO_CHANGE -> "no call and no finding differs " + within;
    };
  }

  private Section cautions() {
    List<String> notes = new ArrayList<>();
    if (verdict != Verdict.WORSE) {
      notes.addAll(assessment.untested.notes());
      List<String> unjudged =
          assessment.unjudgedSteps().stream().map(StepDifference::words).toList();
      if (!unjudged.isEmpty()) {
        notes.add(
            "Not checked against any promise, since the model's client never makes such a call: "
                + few(unjudged, 3, "; ")
                + ".");
      }
    }
    if (!assessment.lostWork.lost().isEmpty()) {
      notes.add("The client can no longer " + few(assessment.lostWork.lost(), 3, "; ") + ".");
    }
    if (!having(Meaning.OUT_OF_REACH).isEmpty()) {
      notes.add(
          "Out of reach, and so not fixed: "
              + Words.count(having(Meaning.OUT_OF_REACH).size(), "finding")
              + " of "
              + comparison.base().title()
              + ".");
    }
    if (!assessment.editedChecks.isEmpty()) {
      notes.add(
          "The edited spec has other checks than the shipped one. A check that it lacks is no fix.");
      notes.addAll(assessment.editedChecks);
    }
    return Section.cautions(notes);
  }

  /** The verdict names only the client with the worst harm, so this says how both fare. */
  private Section clients() {
    boolean hasServer =
        review.scopes.results().stream().anyMatch(result -> result.scope().mode() == Mode.SERVER);
    return Section.of("clients", "For whom")
        .notes(
            hasServer && verdict == Verdict.WORSE && review.cutShort().isEmpty()
                ? List.of(
                    "For the server: %s. For the careful client: %s."
                        .formatted(newHarm(true), newHarm(false)))
                : List.of());
  }

  private String newHarm(boolean ofTheServer) {
    Harm worst =
        Harm.worst(
            having(Meaning.WORSE).stream()
                .map(Change::compared)
                .filter(
                    compared ->
                        compared.finding().byCarefulClient()
                            && (compared.mode() == Mode.SERVER) == ofTheServer)
                .map(ComparedFinding::harm));
    return worst == Harm.NONE ? "no new harm was found" : "a " + worst.words();
  }

  private Section worst() {
    return Section.of("worst", "The worst harm, in its shortest history")
        .stories(having(Meaning.WORSE).stream().limit(1).map(change -> change.story(comparison)));
  }

  /** Findings whose histories first differ in the same way have one cause. */
  private Section causes() {
    Map<String, List<Change>> causes = new LinkedHashMap<>();
    for (Change change : having(Meaning.WORSE)) {
      History history = change.compared().counterexample().history(0);
      String cause =
          StepDifference.first(comparison.base().tryOut(history), change.judge().tryOut(history))
              .map(first -> first.kind().words())
              .orElse("no call of its history differs");
      causes.computeIfAbsent(cause, unused -> new ArrayList<>()).add(change);
    }
    return table(
        Section.of("causes", "Each cause"),
        List.of("first difference", "worst harm", "findings"),
        causes.entrySet().stream()
            .map(
                cause ->
                    Section.row(
                        cause.getKey(),
                        cause.getValue().get(0).compared().harm().words()
                            + " "
                            + cause.getValue().get(0).forWhom(),
                        cause.getValue().size()))
            .toList());
  }

  private Section gains() {
    Map<String, List<Change>> byClient =
        having(Meaning.BETTER).stream()
            .collect(
                groupingBy(
                    change -> change.compared().counterexample().client(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return table(
        Section.of("gains", "What gets better"),
        List.of("client", "change", "worst harm", "at the price of"),
        byClient.entrySet().stream()
            .map(
                each -> {
                  Change first = each.getValue().get(0);
                  Harm price =
                      Harm.worst(
                          having(Meaning.TRADED).stream()
                              .filter(
                                  change ->
                                      change
                                          .compared()
                                          .counterexample()
                                          .client()
                                          .equals(each.getKey()))
                              .map(change -> change.compared().harm()));
                  return Section.row(
                      each.getKey(),
                      first.judgement().words(),
                      first.compared().harm().words() + " " + first.compared().mode().where(),
                      price == Harm.NONE ? "" : "a " + price.words());
                })
            .toList());
  }

  private Section steps() {
    return table(
        Section.of("steps", "What changes"),
        ChangedSteps.COLUMNS,
        verdict == Verdict.WORSE
            ? List.of()
            : new ChangedSteps(review, assessment.diverging).rows());
  }

  private Section scenarios() {
    List<String> names =
        review.known.failing().stream()
            .map(each -> StringUtils.substringAfterLast(each.path(), "/"))
            .toList();
    List<String> notes = new ArrayList<>();
    if (!names.isEmpty()) {
      notes.add(
          Words.count(names.size(), "scenario") + " would now fail: " + few(names, 2, ", ") + ".");
    }
    if (review.plan.beyond().size() < Mode.values().length) {
      notes.add(
          review.plan.beyond().isEmpty()
              ? "Not looked for. A review with no --scope, --tier or --without names the shipped scenarios that would now fail."
              : "Those of other modes were not looked for.");
    }
    return Section.of("tests", "Tests to edit").notes(notes);
  }

  private List<Change> having(Meaning meaning) {
    return assessment.having(meaning);
  }

  private static Section table(Section section, List<String> columns, List<List<Object>> rows) {
    int shown = rows.size() > LINES + 3 ? LINES + 2 : rows.size();
    return section
        .notes(
            shown < rows.size()
                ? List.of("The first " + shown + " of " + rows.size() + ":")
                : List.of())
        .table(columns, rows.stream().limit(shown));
  }

  static String few(List<String> items, int most, String between) {
    return items.stream().limit(most).collect(joining(between))
        + (items.size() > most ? between + "and " + (items.size() - most) + " more" : "");
  }
}

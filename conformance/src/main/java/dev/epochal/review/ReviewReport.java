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
  private final Sides sides;
  private final List<Change> changes;
  private final Verdict verdict;

  ReviewReport(Review review) {
    this.review = review;
    sides = review.sides;
    changes = review.changes();
    verdict = review.verdict(changes);
  }

  Report report() {
    ReviewDetails details = new ReviewDetails(review, changes);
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
                new ReviewExtent(review).section(verdict)));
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
                sides.proposalName(),
                sides.baseName(),
                gist(),
                conforms ? "" : "; its Java twin does not conform",
                verdict == Verdict.WORSE ? "" : new ReviewExtent(review).leftOut()),
        sections);
  }

  /** The verdict's reason, in one clause. */
  String gist() {
    String within = review.plan.beyond().isEmpty() ? "within the bounds" : "as far as was searched";
    return switch (verdict) {
      case NO_VERDICT -> review.whyNoVerdict().orElseThrow();
      case WORSE -> "it brings " + told(having(Meaning.WORSE).get(0));
      case BETTER -> {
        Change best = having(Meaning.BETTER).get(0);
        yield "it "
            + (best.onBothSides() ? "narrows " : "removes ")
            + told(best)
            + ", and nothing got worse "
            + within;
      }
      case CHANGED ->
          (review.lostWork().lost().isEmpty()
                  ? ""
                  : "the client can no longer " + review.lostWork().lost().get(0) + "; ")
              + (review.editedChecks.isEmpty() ? "" : "its checks differ; ")
              + Words.count(review.partings().size(), "kind")
              + " of call changed, and nothing got worse "
              + within;
      case NO_CHANGE -> "no call and no finding differs " + within;
    };
  }

  static String told(Change change) {
    return "a "
        + change.shift().harm().words()
        + " "
        + change.forWhom()
        + " ("
        + change.finding().what()
        + ")";
  }

  private Section cautions() {
    List<String> notes = new ArrayList<>();
    if (verdict != Verdict.WORSE) {
      notes.addAll(review.untested().notes());
      List<String> unjudged = review.unjudged().stream().map(StepDifference::words).toList();
      if (!unjudged.isEmpty()) {
        notes.add(
            "Not checked against any promise, since the model's client never makes such a call: "
                + few(unjudged, 3, "; ")
                + ".");
      }
    }
    if (!review.lostWork().lost().isEmpty()) {
      notes.add("The client can no longer " + few(review.lostWork().lost(), 3, "; ") + ".");
    }
    if (!having(Meaning.OUT_OF_REACH).isEmpty()) {
      notes.add(
          "Out of reach, and so not fixed: "
              + Words.count(having(Meaning.OUT_OF_REACH).size(), "finding")
              + " of "
              + sides.baseName()
              + ".");
    }
    if (!review.editedChecks.isEmpty()) {
      notes.add(
          "The edited spec has other checks than the shipped one. A check that it lacks is no fix.");
      notes.addAll(review.editedChecks);
    }
    return Section.cautions(notes);
  }

  /** The verdict names one client, and the other may fare worse or better. */
  private Section clients() {
    boolean hasServer =
        review.results().stream().anyMatch(result -> result.scope().mode() == Mode.SERVER);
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
                .map(Change::shift)
                .filter(
                    shift ->
                        shift.finding().byCarefulClient()
                            && (shift.counterexample().mode() == Mode.SERVER) == ofTheServer)
                .map(Shift::harm));
    return worst == Harm.NONE ? "no new harm was found" : "a " + worst.words();
  }

  private Section worst() {
    return Section.of("worst", "The worst harm, in its shortest history")
        .stories(having(Meaning.WORSE).stream().limit(1).map(change -> change.story(sides)));
  }

  /** Findings whose histories first differ in the same way have one cause. */
  private Section causes() {
    Map<String, List<Change>> causes = new LinkedHashMap<>();
    for (Change change : having(Meaning.WORSE)) {
      History history = change.shift().counterexample().history(0);
      String cause =
          StepDifference.first(sides.base().tryOut(history), change.judge().tryOut(history))
              .map(parting -> parting.kind().words())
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
                        cause.getValue().get(0).shift().harm().words()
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
                    change -> change.shift().counterexample().client(),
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
                                          .shift()
                                          .counterexample()
                                          .client()
                                          .equals(each.getKey()))
                              .map(change -> change.shift().harm()));
                  return Section.row(
                      each.getKey(),
                      first.judgement().words(),
                      first.shift().harm().words()
                          + " "
                          + first.shift().counterexample().mode().where(),
                      price == Harm.NONE ? "" : "a " + price.words());
                })
            .toList());
  }

  private Section steps() {
    return table(
        Section.of("steps", "What changes"),
        ChangedSteps.COLUMNS,
        verdict == Verdict.WORSE ? List.of() : new ChangedSteps(review).rows());
  }

  private Section scenarios() {
    List<String> names =
        review.known.edits().stream()
            .map(edit -> StringUtils.substringAfterLast(edit.scenario(), "/"))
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
    return changes.stream().filter(change -> change.meaning() == meaning).toList();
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

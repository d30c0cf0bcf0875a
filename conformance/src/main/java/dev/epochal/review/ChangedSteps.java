package dev.epochal.review;

import static java.util.stream.Collectors.groupingBy;

import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.report.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What comes of each kind of changed step, for each client that makes it. */
record ChangedSteps(Review review) {
  static final List<String> COLUMNS = List.of("call", "for the careful client", "for the server");

  /** Those that harm come first, and those that are known least about come last. */
  List<List<Object>> rows() {
    return review
        .leads()
        .collect(groupingBy(lead -> lead.parting().kind(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<StepDifference, List<DivergingHistory>> each) -> harm(each.getValue()),
                    Comparator.reverseOrder())
                .thenComparing(each -> each.getValue().stream().noneMatch(DivergingHistory::careful)))
        .map(
            each ->
                Section.row(
                    each.getKey().words(),
                    ending(each.getValue(), false),
                    ending(each.getValue(), true)))
        .toList();
  }

  private String ending(List<DivergingHistory> all, boolean ofTheServer) {
    List<DivergingHistory> own =
        all.stream()
            .filter(lead -> lead.careful() && (lead.mode() == Mode.SERVER) == ofTheServer)
            .toList();
    if (own.isEmpty()) {
      return "not reached";
    } else if (harm(own) != Harm.NONE) {
      return "still a " + harm(own).words();
    }
    return Optional.ofNullable(review.beyond.endings().get(own.get(0).parting().kind()))
        .map(ending -> ending.words)
        .orElse("no new harm within the bounds");
  }

  /**
   * The worst that the changed call itself does. The base does as much, or the verdict is worse.
   */
  private Harm harm(List<DivergingHistory> leads) {
    return Harm.worst(
        leads.stream()
            .filter(DivergingHistory::careful)
            .map(
                lead ->
                    review.sides.proposal().tryOut(new History(lead.moves(), lead.mode())).events())
            .flatMap(events -> events.get(events.size() - 1).flaws().stream())
            .map(Flaw::harm));
  }
}

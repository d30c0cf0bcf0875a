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
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What comes of each kind of changed step, for each client that makes it. */
record ChangedSteps(Review review, List<DivergingHistory> diverging) {
  static final List<String> COLUMNS = List.of("call", "for the careful client", "for the server");

  /** Steps that do harm come first, and those that no careful client reached come last. */
  List<List<Object>> rows() {
    return diverging.stream()
        .collect(
            groupingBy(history -> history.difference().kind(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<StepDifference, List<DivergingHistory>> each) ->
                        harm(each.getValue()),
                    Comparator.reverseOrder())
                .thenComparing(
                    each -> each.getValue().stream().noneMatch(DivergingHistory::careful)))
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
            .filter(history -> history.careful() && (history.mode() == Mode.SERVER) == ofTheServer)
            .toList();
    if (own.isEmpty()) {
      return "not reached";
    } else if (harm(own) != Harm.NONE) {
      return "still a " + harm(own).words();
    }
    return review
        .random
        .convergesAfter(own.get(0).difference().kind())
        .map(
            converges ->
                "no new harm was found" + (converges ? ", and the state converges again" : ""))
        .orElse("no new harm within the bounds");
  }

  /**
   * The worst harm that the changed call itself does. It is no new harm, or the verdict would be
   * WORSE.
   */
  private Harm harm(List<DivergingHistory> histories) {
    return Harm.worst(
        histories.stream()
            .filter(DivergingHistory::careful)
            .map(
                history ->
                    review
                        .comparison
                        .changed()
                        .judge()
                        .tryOut(new History(history.moves(), history.mode()))
                        .events())
            .flatMap(events -> events.get(events.size() - 1).flaws().stream())
            .map(Flaw::harm));
  }
}

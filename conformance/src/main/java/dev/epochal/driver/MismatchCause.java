package dev.epochal.driver;

import static java.util.stream.Collectors.joining;

import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.Words;
import java.util.List;

/**
 * Describes a mismatch without its table names and numbers, so that similar mismatches get the same
 * description and can be grouped.
 */
final class MismatchCause {
  private MismatchCause() {}

  static String of(Move move, Observation spec, List<Fields.Difference> differences) {
    String role = spec.node() == null ? "" : " (" + Words.lower(spec.node().role().name()) + ")";
    // If the outcomes differ, the differences in state follow from that and are left out.
    String what =
        differences.stream()
            .filter(difference -> difference.field().equals("outcome"))
            .map(outcome -> outcome.right() + " in place of " + spec.result())
            .findFirst()
            .orElseGet(() -> fields(differences));
    return move.op() + role + ": " + what;
  }

  private static String fields(List<Fields.Difference> differences) {
    List<String> lone =
        differences.stream()
            .filter(each -> List.of(each.left(), each.right()).contains(Fields.ABSENT))
            .map(each -> each.field() + ".")
            .toList();
    return differences.stream()
        .filter(each -> lone.stream().noneMatch(each.field()::startsWith))
        .map(each -> adjective(each) + " " + each.field().replaceAll("(?s)\\[.*\\]", ""))
        .distinct()
        .sorted()
        .collect(joining(", "));
  }

  private static String adjective(Fields.Difference difference) {
    if (difference.left().equals(Fields.ABSENT)) {
      return "extra";
    }
    return difference.right().equals(Fields.ABSENT) ? "missing" : "other";
  }
}

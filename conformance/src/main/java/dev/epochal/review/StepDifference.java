package dev.epochal.review;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Decision;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/**
 * How two rule sets differ on one step: in its outcome or its guard, or else in the state that it
 * leaves.
 *
 * @param call the name of the call, or of the whole call if the step is a piece of one
 * @param fields where the decisions are the same, the fields that differ, without table names
 */
record StepDifference(String call, Decision before, Decision after, SortedSet<String> fields)
    implements Comparable<StepDifference> {
  static StepDifference of(Move move, Observation before, Observation after) {
    boolean sameDecision = Decision.of(before).equals(Decision.of(after));
    return new StepDifference(
        move.wholeOp(),
        Decision.of(before),
        Decision.of(after),
        Fields.differences(before, after).stream()
            .filter(field -> sameDecision)
            .map(field -> StringUtils.substringBefore(field.field(), "["))
            .collect(toCollection(TreeSet::new)));
  }

  /** The first difference between the same calls under two rule sets. */
  static Optional<StepDifference> first(Trace base, Trace proposal) {
    return proposal.partsFrom(base).stream()
        .mapToObj(
            i ->
                of(
                    proposal.events().get(i).move(),
                    base.events().get(i).observed(),
                    proposal.events().get(i).observed()))
        .findFirst();
  }

  /** This difference without its fields, so that differences of one kind are equal. */
  StepDifference kind() {
    return new StepDifference(call, before, after, new TreeSet<>());
  }

  String change() {
    if (before.equals(after)) {
      return "another state";
    }
    return switch (after.outcome()) {
      case OK -> "newly accepted";
      case PANIC -> before.outcome() == Outcome.Kind.PANIC ? "another guard" : "newly fatal";
      case BLOCKED -> "newly blocked";
      case EINVAL, ENOENT, EBUSY -> before.isRefusal() ? "another guard" : "newly refused";
    };
  }

  String words() {
    return call
        + (before.equals(after)
            ? " leaves another "
                + (fields.isEmpty()
                    ? "state"
                    : StringUtils.abbreviate(String.join(", ", fields), 40))
            : " gives " + after + ", not " + before);
  }

  @Override
  public int compareTo(StepDifference other) {
    return toString().compareTo(other.toString());
  }
}

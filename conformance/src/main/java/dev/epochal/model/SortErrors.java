package dev.epochal.model;

import static java.util.stream.Collectors.toSet;

import dev.epochal.tla.Term;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects the errors of a {@link SortInference}, each with the term that was being evaluated. */
final class SortErrors {
  private record Place(String module, Term term) {}

  private record SortError(Place place, String cause) {}

  private final RuleSet rules;
  private final Set<String> proposals;
  private final Deque<Place> places = new ArrayDeque<>();
  private final Set<SortError> errors = new LinkedHashSet<>();

  SortErrors(RuleSet rules) {
    this.rules = rules;
    proposals = rules.proposals().stream().map(Source::name).collect(toSet());
  }

  void enter(String module, Term term) {
    places.push(new Place(module, term));
  }

  void leave() {
    places.pop();
  }

  boolean isAProposal(String module) {
    return proposals.contains(module);
  }

  boolean inAProposal() {
    return places.stream().limit(1).anyMatch(place -> isAProposal(place.module()));
  }

  /**
   * Records an error at the innermost term that is in a proposal. If the error arises inside the
   * spec, it is the proposal that passed the wrong value in.
   */
  void add(String cause) {
    errors.add(
        new SortError(
            places.stream()
                .filter(place -> isAProposal(place.module()))
                .findFirst()
                .orElse(places.getFirst()),
            cause));
  }

  /**
   * Throws the error that is most likely the cause, if there is any. One mistake leads to more
   * errors in the terms around it and in the spec, so this picks the first and smallest term in a
   * proposal.
   */
  void throwRootCause() {
    errors.stream()
        .min(
            Comparator.comparing((SortError each) -> !isAProposal(each.place.module))
                .thenComparing(each -> each.place.term.extent().line())
                .thenComparing(each -> each.place.term.all().size()))
        .ifPresent(
            first -> {
              String where = isAProposal(first.place.module) ? "" : rules.whereRedefined();
              throw rules
                  .parsed()
                  .source(first.place.module)
                  .error(first.place.term, first.cause + where);
            });
  }
}

package dev.epochal.model;

import static java.util.stream.Collectors.toSet;

import dev.epochal.tla.Term;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a {@link SortInference} has refused, and where it is in the tree. */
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

  /** The place is the innermost in a proposal, which may have handed the value to the spec. */
  void add(String cause) {
    errors.add(
        new SortError(
            places.stream()
                .filter(place -> isAProposal(place.module()))
                .findFirst()
                .orElse(places.getFirst()),
            cause));
  }

  /** One slip leads to others, in the terms around it and in the spec. */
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

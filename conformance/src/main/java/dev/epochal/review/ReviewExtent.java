package dev.epochal.review;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.model.Scope;
import dev.epochal.model.Unbounded;
import dev.epochal.report.Section;
import dev.epochal.review.Conclusion.Verdict;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a review searched, what it left out, and how far its result can be trusted. */
record ReviewExtent(Review review) {
  private static final int NAMES = 5;

  Section section(Verdict verdict) {
    List<String> notes = new ArrayList<>();
    notes.add(
        Stream.of(
                Stream.of(Words.count(review.results().size(), "scope")),
                Stream.of(review.known.replayed())
                    .filter(count -> count > 0)
                    .map(count -> Words.number(count) + " known histories"),
                review.beyond.extent())
            .flatMap(parts -> parts)
            .collect(
                joining(", ", "", ". That is no proof, and says nothing of WiredTiger itself.")));
    if (verdict != Verdict.WORSE) {
      review.unbounded.caveat().ifPresent(notes::add);
    }
    if (verdict != Verdict.WORSE && verdict != Verdict.NO_VERDICT) {
      Unbounded.widest(finished()).map(this::unboundedResult).ifPresent(notes::add);
    }
    if (!review.outgrown().isEmpty()) {
      notes.add(
          "Left unfinished at over %d times the usual number of states: %s. With --all it searches to the end."
              .formatted(Searches.GROWTH, few(review.outgrown().stream())));
    }
    List<Scope> left = review.unsearched();
    if (!review.cutShort().isEmpty()) {
      notes.add(
          review.cutShort()
              + (review.results().isEmpty() ? "" : " Searched to the end: " + few(finished()) + ".")
              + (left.isEmpty() ? "" : " Left unsearched: " + few(left.stream()) + "."));
    } else if (!left.isEmpty()) {
      notes.add("A harm settles it. With --all it searches the wild and the unbounded scopes too.");
    } else if (verdict != Verdict.WORSE && review.plan.beyond().isEmpty()) {
      notes.add(
          "With --scope, --tier or --without, a review does not simulate or follow a changed step past the bounds.");
    }
    return Section.of("searched", "Searched").notes(notes);
  }

  /** The sentence that ends a verdict on only some of the scopes, or nothing. */
  String leftOut() {
    long others = quickScopesLeftOut().count();
    return others == 0
        ? ""
        : " This leaves out "
            + Words.count(others, "quick scope")
            + (finished().anyMatch(Scope::checksLiveness) ? "." : ", and liveness.");
  }

  /** An unbounded scope says nothing of a call that its client never makes. */
  private String unboundedResult(Scope widest) {
    String nothing = "Nothing is claimed beyond the bounds, since ";
    if (!review.outgrown().isEmpty()) {
      return nothing + "a scope was left unfinished.";
    } else if (review.mayHaveAnUnjudgedStep()) {
      return nothing + "a changed step was never checked against the promises.";
    } else if (quickScopesLeftOut().anyMatch(Scope::isWild)) {
      return nothing + "only a review of every scope can tell that no changed step was missed.";
    }
    return "Stalls aside, it does no new harm in epoch mode " + Unbounded.reach(widest) + ".";
  }

  private Stream<Scope> finished() {
    return review.results().stream().map(Explorer.Result::scope);
  }

  private Stream<Scope> quickScopesLeftOut() {
    Set<String> names = finished().map(Scope::name).collect(toSet());
    return review.sides.base().rules().spec().scopes().stream()
        .filter(scope -> scope.tier() == Scope.Tier.QUICK && !names.contains(scope.name()));
  }

  private static String few(Stream<Scope> scopes) {
    return ReviewReport.few(scopes.map(Scope::name).toList(), NAMES, ", ");
  }
}

package dev.epochal.review;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.model.RuleSet;
import dev.epochal.review.Change.Meaning;
import dev.epochal.review.Conclusion.Verdict;
import dev.epochal.search.Explorer;
import dev.epochal.support.Lazy;
import dev.epochal.verify.LostWork;
import dev.epochal.verify.Untested;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The verdict on a change of rules. Finding no harm is not enough for a good one: the search must
 * also have come to the changed rules, with a client that still gets its work done.
 */
final class Assessment {
  final List<Change> changes;
  final Untested untested;
  final LostWork lostWork;

  /** A history to each kind of changed step, from the scopes or from the random walks. */
  final List<DivergingHistory> diverging;

  /** A sentence for each way in which an edited spec's checks differ from the shipped ones. */
  final List<String> editedChecks;

  final Verdict verdict;

  private final Review review;
  private final RuleSet rules;
  private final List<Explorer.Result> results;
  private final Set<String> exercised;
  private final Supplier<Optional<String>> whyNoVerdict = Lazy.of(this::findWhyNoVerdict);

  Assessment(Review review) {
    this.review = review;
    rules = review.comparison.changed().rules();
    results = review.scopes.results();
    exercised = review.cutShort().isEmpty() ? review.exercised() : Set.of();
    untested = new Untested(review.comparison.changed().judge(), exercised);
    lostWork = review.scopes.lostWork();
    editedChecks = review.edits == null ? List.of() : review.edits.differences();
    diverging =
        Stream.concat(
                review.scopes.callChanges().histories().stream(),
                review.random.carefulOnes(List.of()).stream())
            .toList();
    // Nothing is called fixed unless the same checks judged both designs.
    changes =
        review.findings.all().stream()
            .map(
                change ->
                    review.hasTheBasesChecks() || change.meaning() != Meaning.BETTER
                        ? change
                        : change.withMeaning(Meaning.OUT_OF_REACH))
            .toList();
    verdict = verdict();
  }

  List<Change> having(Meaning meaning) {
    return changes.stream().filter(change -> change.meaning() == meaning).toList();
  }

  /** Why finding no harm would mean nothing, as a clause. */
  Optional<String> whyNoVerdict() {
    return whyNoVerdict.get();
  }

  SortedSet<StepDifference> changedSteps() {
    return diverging.stream()
        .map(each -> each.difference().kind())
        .collect(toCollection(TreeSet::new));
  }

  /**
   * The kinds of changed step that only the wild client has made, so that no promise has judged
   * them.
   */
  SortedSet<StepDifference> unjudgedSteps() {
    SortedSet<StepDifference> unjudged =
        new TreeSet<>(review.scopes.callChanges().ofTheWildClientAlone());
    diverging.stream()
        .filter(DivergingHistory::careful)
        .forEach(each -> unjudged.remove(each.difference().kind()));
    return unjudged;
  }

  /**
   * Whether only the wild client has tried some changed form of a call, or some branch of the
   * proposal.
   */
  boolean mayHaveAnUnjudgedStep() {
    return review.scopes.callChanges().hasAFormOfTheWildClientAlone()
        || untested.lacksAnyOf(
            results.stream().flatMap(result -> result.found().rulesUsed().stream()).toList());
  }

  private Verdict verdict() {
    if (!having(Meaning.WORSE).isEmpty()) {
      return Verdict.WORSE;
    } else if (whyNoVerdict().isPresent()) {
      return Verdict.NO_VERDICT;
    } else if (lostWork.lost().isEmpty() && !having(Meaning.BETTER).isEmpty()) {
      return Verdict.BETTER;
    }
    return changes.isEmpty()
            && diverging.isEmpty()
            && editedChecks.isEmpty()
            && review.known.failing().isEmpty()
        ? Verdict.NO_CHANGE
        : Verdict.CHANGED;
  }

  private Optional<String> findWhyNoVerdict() {
    List<String> unused = new ArrayList<>(Verification.unusedRules(rules, results));
    unused.removeAll(exercised);
    return workLostToTheProcedure()
        .or(lostWork::essential)
        .or(() -> Verification.unusedProcedure(rules, results))
        .or(
            () ->
                Optional.of("no scope ever evaluated the new " + String.join(", ", unused))
                    .filter(why -> !unused.isEmpty()))
        .or(untested::sizeInDoubt)
        .or(this::nothingJudged);
  }

  /** If both designs follow a procedure that stops the client's work, neither can show a harm. */
  private Optional<String> workLostToTheProcedure() {
    RuleSet base = review.comparison.base().rules();
    return base.procedure()
        .flatMap(
            own ->
                LostWork.fromTheUsual(review.explorer, base.forTheUsualClient(), results)
                    .essential());
  }

  /**
   * There is no verdict if only the wild client's calls change. The exception is a new refusal or
   * assertion that the other clients evaluate and pass, which is just what such a guard should do.
   */
  private Optional<String> nothingJudged() {
    SortedSet<StepDifference> unjudged = unjudgedSteps();
    boolean missesARule =
        results.stream().anyMatch(result -> !result.scope().isWild())
            && !Verification.unusedRules(rules, exercised).isEmpty();
    return unjudged.stream()
        .filter(kind -> (kind.after().isOk() || missesARule) && unjudged.equals(changedSteps()))
        .findFirst()
        .map(
            kind ->
                "it changes only calls that the model's client never makes, so no promise was checked on them ("
                    + kind.words()
                    + ")");
  }
}

package dev.epochal.review;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.engines.Judge;
import dev.epochal.model.Scope;
import dev.epochal.model.Unbounded;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.review.Change.Meaning;
import dev.epochal.review.Conclusion.Verdict;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.Lazy;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Watchdog;
import dev.epochal.verify.LostWork;
import dev.epochal.verify.Untested;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * What a change of rules breaks, fixes and otherwise alters. One harm settles it; a good verdict
 * has to get past the known histories, the scopes, and all that lies {@link Beyond} them.
 */
public final class Review {
  final Sides sides;
  final ReviewPlan plan;
  final KnownHistories known;
  final Beyond beyond;
  final Unbounded unbounded;

  /** How an edited spec's checks differ from the shipped ones. */
  final List<String> editedChecks = new ArrayList<>();

  private final Explorer explorer;
  private final FindingChanges findings;
  private final Harms harms;
  private final Searches searches;
  private final Judge asEdited;
  private final @Nullable SpecEdits edits;
  private final boolean sameChecks;
  private final List<Scope> scopes;
  private volatile String cutShort = "It was interrupted.";
  private LostWork lostToTheProcedure = new LostWork(List.of());
  private @Nullable CallChanges calls;

  public Review(Explorer explorer, Judge old, Judge changed, ReviewPlan asked) {
    this.explorer = explorer;
    asEdited = changed;
    edits = changed.rules().spec().folder().isPresent() ? new SpecEdits(old, changed) : null;
    plan = edits == null || !edits.lacksCalls() ? asked : asked.goingBeyond(Set.of());
    Optional<Judge> fairly = edits == null ? Optional.of(changed) : edits.underShippedChecks();
    sameChecks = fairly.isPresent() && (edits == null || !edits.changesTheVocabulary());
    sides = new Sides(old, fairly.orElse(changed));
    unbounded =
        Unbounded.among(
            edits == null ? plan.scopes() : edits.runnable(plan.shippedScopes(old.rules().spec())),
            changed.rules(),
            old.rules());
    scopes = unbounded.usable();
    findings = new FindingChanges(sides, plan.without().isEmpty(), this::announce);
    harms = new Harms(sides, findings, plan.first());
    searches = new Searches(explorer, sides, findings, harms);
    known = new KnownHistories(sides);
    beyond = new Beyond(explorer, sides, harms, plan);
  }

  /** Does the review. A limit leaves no verdict, unless a harm was found. */
  public Review run() {
    try {
      look();
      cutShort = "";
    } catch (Harms.Enough first) {
      cutShort = "It stopped at the first harm.";
    } catch (NoVerdict | BadInput | OutOfMemoryError failure) {
      if (!harms.any()) {
        throw failure;
      }
      cutShort =
          "It could not finish: "
              + Strings.CS.appendIfMissing(String.valueOf(failure.getMessage()), ".");
    }
    return this;
  }

  public Report report() {
    return new ReviewReport(this).report();
  }

  /** The report so far, from another thread. */
  public Report interim() {
    return harms.any()
        ? report()
        : new Report(
            "review",
            Status.NO_VERDICT,
            "NO VERDICT: %s against %s: it was interrupted before any harm was found."
                .formatted(sides.proposalName(), sides.baseName()),
            List.of(new ReviewExtent(this).section(Verdict.NO_VERDICT)));
  }

  public Conclusion conclusion() {
    List<Change> changes = changes();
    return new Conclusion(
        verdict(changes),
        new ReviewReport(this).gist(),
        changes.stream()
            .filter(change -> change.meaning() == Meaning.WORSE)
            .map(change -> new Conclusion.Harmful(change.finding(), change.shift().harm()))
            .toList(),
        results().stream().allMatch(result -> result.found().mismatch() == null));
  }

  private void look() {
    if (edits != null) {
      editedChecks.addAll(edits.differences());
    }
    Watchdog.runStage(() -> known.replay(plan.beyond(), harms));
    if (plan.first()) {
      simulate();
    }
    if (!harms.any()) {
      Watchdog.runStage(() -> known.replayBesideAnotherTable(harms));
    }
    search(scope -> !scope.isWild() && !scope.isUnbounded());
    if (edits != null && !editedChecks.isEmpty()) {
      searchAsEdited(edits);
    }
    if (!plan.first() && !harms.any()) {
      simulate();
    }
    if (!plan.sparing() || !harms.any()) {
      search(scope -> scope.isWild() || scope.isUnbounded());
    }
    if (!plan.beyond().isEmpty() && !harms.any()) {
      beyond.follow(calls().leads(), () -> untested().hasAnUntakenBranch());
    }
    searches
        .failure()
        .ifPresent(
            failure -> {
              throw failure;
            });
    if (!harms.any() && sides.base().rules().procedure().isPresent()) {
      lostToTheProcedure =
          LostWork.fromTheUsual(explorer, sides.base().rules().forTheUsualClient(), results());
    }
  }

  /** Small scopes show a harm soonest. Large ones first keep the cores busy to the end. */
  private void search(Predicate<Scope> which) {
    Comparator<Scope> bySize = Pins.bySize(sides.base().rules().spec());
    searches.search(
        scopes.stream()
            .filter(which)
            .sorted(
                Comparator.comparing(Scope::isWild)
                    .thenComparing(plan.first() ? bySize : bySize.reversed()))
            .toList(),
        plan,
        sameChecks);
  }

  private void announce(Change harm) {
    explorer.progress().note("harm confirmed: " + ReviewReport.told(harm));
  }

  private void simulate() {
    if (!plan.beyond().isEmpty()) {
      beyond.simulate();
    }
  }

  /**
   * An edited client or scope can bring harm of its own. A new promise is put to both rule sets.
   */
  private void searchAsEdited(SpecEdits spec) {
    Supplier<Judge> crossed = Lazy.of(() -> spec.baseUnderEditedChecks().orElse(sides.base()));
    for (Explorer.Result result :
        explorer.cachedOrSearch(
            asEdited.rules(),
            plan.scopes().stream()
                .filter(scope -> !scope.isWild())
                .filter(scope -> !scope.isUnbounded() || unbounded.caveat().isEmpty())
                .toList())) {
      List<Counterexample> before =
          searches.finished(List.of(result.scope())).stream()
              .flatMap(pair -> pair.base().found().findings().stream())
              .toList();
      Shift.all(
              result.found().findings(),
              before,
              found ->
                  Shift.ofAnotherClient(
                      found,
                      asEdited,
                      sides.base().catalog().flaws().containsKey(found.finding().kind())
                          ? sides.base()
                          : crossed.get()))
          .stream()
          .filter(shift -> findings.isNews(shift) && shift.finding().byCarefulClient())
          .forEach(shift -> findings.addHarm(shift, asEdited));
    }
  }

  /** Nothing is called fixed unless both sides were judged alike. */
  List<Change> changes() {
    return findings.all().stream()
        .map(
            change ->
                sameChecks || change.meaning() != Meaning.BETTER
                    ? change
                    : change.taken(Meaning.OUT_OF_REACH))
        .toList();
  }

  Verdict verdict(List<Change> changes) {
    if (changes.stream().anyMatch(change -> change.meaning() == Meaning.WORSE)) {
      return Verdict.WORSE;
    } else if (whyNoVerdict().isPresent()) {
      return Verdict.NO_VERDICT;
    } else if (lostWork().lost().isEmpty()
        && changes.stream().anyMatch(change -> change.meaning() == Meaning.BETTER)) {
      return Verdict.BETTER;
    }
    return changes.isEmpty()
            && partings().isEmpty()
            && editedChecks.isEmpty()
            && known.edits().isEmpty()
        ? Verdict.NO_CHANGE
        : Verdict.CHANGED;
  }

  /** Why the review did not do all that it could; nothing if it did. */
  String cutShort() {
    return cutShort;
  }

  List<Scope> unsearched() {
    return scopes.stream()
        .filter(scope -> searches.finished(List.of(scope)).isEmpty() && !searches.outgrew(scope))
        .toList();
  }

  List<Scope> outgrown() {
    return scopes.stream().filter(searches::outgrew).toList();
  }

  List<Explorer.Result> results() {
    return searched(Searches.Pair::proposal);
  }

  synchronized CallChanges calls() {
    if (calls == null) {
      calls = new CallChanges(sides, searches.finished(scopes));
    }
    return calls;
  }

  /** Each kind of changed step, from the scopes or from beyond them. */
  SortedSet<Parting> partings() {
    return leads().map(lead -> lead.parting().kind()).collect(toCollection(TreeSet::new));
  }

  /** The kinds of changed step that no client with a log has made, so no promise has judged. */
  SortedSet<Parting> unjudged() {
    SortedSet<Parting> unjudged = new TreeSet<>(calls().ofTheWildClientAlone());
    leads().filter(Lead::careful).forEach(lead -> unjudged.remove(lead.parting().kind()));
    return unjudged;
  }

  /**
   * Whether a call may go another way in a form, or by a branch, that no client with a log has
   * tried.
   */
  boolean mayHaveAnUnjudgedStep() {
    return calls().hasAFormOfTheWildClientAlone()
        || untested()
            .lacksAnyOf(
                results().stream().flatMap(result -> result.found().rulesUsed().stream()).toList());
  }

  LostWork lostWork() {
    return LostWork.between(searched(Searches.Pair::base), results());
  }

  Untested untested() {
    return new Untested(sides.proposal(), takenWithALog());
  }

  private Set<String> takenWithALog() {
    Set<String> taken = new HashSet<>(beyond.exercised());
    taken.addAll(Untested.takenIn(results()));
    return taken;
  }

  /** Why finding no harm would mean nothing, as a clause. */
  Optional<String> whyNoVerdict() {
    List<String> unused =
        new ArrayList<>(Verification.unusedRules(sides.proposal().rules(), results()));
    unused.removeAll(beyond.exercised());
    return lostToTheProcedure
        .essential()
        .or(() -> lostWork().essential())
        .or(() -> Verification.unusedProcedure(sides.proposal().rules(), results()))
        .or(
            () ->
                Optional.of("no scope ever evaluated the new " + String.join(", ", unused))
                    .filter(why -> !unused.isEmpty()))
        .or(() -> untested().sizeInDoubt())
        .or(this::nothingJudged);
  }

  /**
   * A new refusal or assertion that the client passes is a good result. That cannot be said of a
   * call that succeeds, nor of a rule that the client never comes to.
   */
  private Optional<String> nothingJudged() {
    SortedSet<Parting> unjudged = unjudged();
    Set<String> taken = takenWithALog();
    boolean missesARule =
        results().stream().anyMatch(result -> !result.scope().isWild())
            && !Verification.unusedRules(sides.proposal().rules(), taken).isEmpty();
    return unjudged.stream()
        .filter(kind -> (kind.after().isOk() || missesARule) && unjudged.equals(partings()))
        .findFirst()
        .map(
            kind ->
                "it changes only calls that the model's client never makes, so no promise was checked on them ("
                    + kind.words()
                    + ")");
  }

  private List<Explorer.Result> searched(Function<Searches.Pair, Explorer.Result> side) {
    return searches.finished(scopes).stream().map(side).toList();
  }

  Stream<Lead> leads() {
    // The walks of a review that was cut short may still be under way.
    return Stream.concat(
        calls().leads().stream(),
        cutShort.isEmpty() ? beyond.carefulLeads(List.of()) : Stream.empty());
  }
}

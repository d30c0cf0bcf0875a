package dev.epochal.review;

import static dev.epochal.search.ComparedFinding.WORST_FIRST;
import static java.util.Comparator.comparing;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.review.Change.Meaning;
import dev.epochal.search.ComparedFinding;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Collects the findings that differ between two designs, and weighs each gain against the losses.
 * Each scope is weighed by itself, so a gain in one cannot excuse a harm in another, and more
 * scopes never give a better verdict.
 */
final class FindingChanges {
  private final Comparison comparison;
  private final Comparison reversed;
  private final Consumer<Change> onHarm;
  private final List<Change> changes = new ArrayList<>();
  private final Set<Counterexample.Key> harms = new HashSet<>();
  private final Set<Counterexample.Key> ofBase = new HashSet<>();
  private final Set<Counterexample.Key> ofChanged = new HashSet<>();

  /** The listener hears of each finding that fails the review, once. */
  FindingChanges(Comparison comparison, Consumer<Change> onHarm) {
    this.comparison = comparison;
    this.onHarm = onHarm;
    reversed = comparison.reversed();
  }

  /** Takes in one scope's findings under each design. */
  void compare(ScopeComparison.Pair scope) {
    List<Counterexample> before = scope.base().found().findings();
    List<Counterexample> after = scope.changed().found().findings();
    List<ComparedFinding> gone = reversed.ofScope(before, after);
    List<ComparedFinding> added = comparison.ofScope(after, before);
    // A finding is out of reach only if the client is really hindered, and not just told to retry.
    boolean hindered =
        !scope.changed().found().abilities().containsAll(scope.base().found().abilities())
            || added.stream().anyMatch(each -> each.finding().byCarefulClient() && each.isBad());
    synchronized (this) {
      before.forEach(found -> ofBase.add(found.key()));
      after.forEach(found -> ofChanged.add(found.key()));
      for (ComparedFinding each : added) {
        Meaning meaning =
            !each.isBad()
                ? Meaning.MOVED
                : isAFairTrade(each, gone) ? Meaning.TRADED : Meaning.WORSE;
        add(new Change(each, meaning, false, comparison.changed().judge()));
      }
      for (ComparedFinding each : gone) {
        boolean isAGain = each.harmsLessThere() && !isOutweighed(each, added);
        Meaning meaning =
            hindered && each.outOfReach()
                ? Meaning.OUT_OF_REACH
                : isAGain ? Meaning.BETTER : Meaning.REPLACED;
        add(new Change(each, meaning, false, comparison.base().judge()));
      }
    }
  }

  /** Takes in a harm that no gain can make up for, found under this judge. */
  synchronized void addHarm(ComparedFinding harm, Judge judge) {
    add(new Change(harm, Meaning.WORSE, false, judge));
  }

  synchronized boolean hasHarm() {
    return !harms.isEmpty();
  }

  synchronized boolean hasHarm(Counterexample.Key key) {
    return harms.contains(key);
  }

  /** Each finding once for each mode, worst first. */
  synchronized List<Change> all() {
    // Scopes can differ on what a finding means, and the first in this order speaks for it.
    changes.sort(
        comparing((Change change) -> change.meaning() != Meaning.BETTER)
            .thenComparing(Change::meaning)
            .thenComparing(change -> change.compared().standing())
            .thenComparing(Change::compared, WORST_FIRST));
    Map<List<Object>, Change> kept = new LinkedHashMap<>();
    for (Change change : changes) {
      boolean isOld = change.meaning().isOld();
      boolean onBothSides = (isOld ? ofChanged : ofBase).contains(change.found().key());
      kept.putIfAbsent(
          List.of(change.found().key(), isOld),
          new Change(change.compared(), change.meaning(), onBothSides, change.judge()));
    }
    return kept.values().stream()
        .sorted(comparing(Change::meaning).thenComparing(Change::compared, WORST_FIRST))
        .toList();
  }

  private void add(Change change) {
    changes.add(change);
    if (change.meaning() == Meaning.WORSE && harms.add(change.found().key())) {
      onHarm.accept(change);
    }
  }

  /**
   * A new harm may stand in for a worse one, but never for a client that keeps every obligation.
   * And a guard cannot know which breaches of an obligation will do harm, so it may stop them all.
   */
  private boolean isAFairTrade(ComparedFinding added, List<ComparedFinding> gone) {
    if (added.finding().byCarefulClient()) {
      return !comparison.base().waived().isEmpty() && isOutweighed(added, gone);
    }
    return isOutweighed(added, gone)
        || (added.harm() == Harm.STOP
            && comparison.worstPinnedHarmOf(added.finding().lapse()).isWorseThan(Harm.STOP));
  }

  /** Whether the other design has a worse harm in place of this one, for the same client. */
  private static boolean isOutweighed(ComparedFinding own, List<ComparedFinding> ofTheOther) {
    return ofTheOther.stream()
        .anyMatch(
            other ->
                other.finding().lapse().equals(own.finding().lapse())
                    && other.harm().isWorseThan(own.harm())
                    && other.harmsLessThere());
  }
}

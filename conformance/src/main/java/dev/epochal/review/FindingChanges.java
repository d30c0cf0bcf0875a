package dev.epochal.review;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.review.Change.Meaning;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Pins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * How the findings of two rule sets differ. Each scope is judged by itself, so a harm that one
 * shows cannot be excused by another, and more scopes never give a better verdict.
 */
final class FindingChanges {
  private final Sides sides;
  private final boolean carefulIsStrict;
  private final Consumer<Change> onHarm;
  private final List<Counterexample> pinned;
  private final List<Change> changes = new ArrayList<>();
  private final Set<Counterexample.Key> ofBase = new HashSet<>();
  private final Set<Counterexample.Key> ofProposal = new HashSet<>();

  /** If {@code carefulIsStrict}, no new finding for the careful client is a fair trade. */
  FindingChanges(Sides sides, boolean carefulIsStrict, Consumer<Change> onHarm) {
    this.onHarm = onHarm;
    this.sides = sides;
    this.carefulIsStrict = carefulIsStrict;
    pinned = Pins.histories(sides.base().rules().spec()).toList();
  }

  /** Takes in one scope's findings under each rule set. */
  void compare(Searches.Pair scope) {
    List<Counterexample> before = scope.base().found().findings();
    List<Counterexample> after = scope.proposal().found().findings();
    List<Shift> gone =
        Shift.all(before, after, found -> Shift.of(found, sides.base(), sides.proposal()));
    List<Shift> added =
        Shift.all(after, before, found -> Shift.of(found, sides.proposal(), sides.base()));
    // A client that is told to retry, and then gets through, has not been cut short.
    boolean hindered =
        scope.losesAnAbility()
            || added.stream().anyMatch(shift -> shift.finding().byCarefulClient() && isNews(shift));
    synchronized (this) {
      before.forEach(found -> ofBase.add(found.key()));
      after.forEach(found -> ofProposal.add(found.key()));
      for (Shift shift : added) {
        boolean fair =
            shift.finding().byCarefulClient()
                ? !carefulIsStrict && isOutweighed(shift, gone)
                : isOutweighed(shift, gone) || stopsAHarmfulLapse(shift);
        add(shift, !isNews(shift) ? Meaning.MOVED : fair ? Meaning.TRADED : Meaning.WORSE);
      }
      for (Shift shift : gone) {
        add(
            shift,
            hindered && shift.outOfReach()
                ? Meaning.OUT_OF_REACH
                : shift.matters() && !isOutweighed(shift, added)
                    ? Meaning.BETTER
                    : Meaning.REPLACED);
      }
    }
  }

  /** Takes in a harm that the base does not do on the same history. */
  synchronized void addHarm(Shift shift, Judge judge) {
    add(new Change(shift, Meaning.WORSE, false, judge));
  }

  /**
   * Whether a finding of the proposal's is for the worse. A wrong queue that the careful client has
   * today as well is not, by whatever way it comes: a history goes on after it, so any loss shows.
   */
  boolean isNews(Shift shift) {
    Counterexample.Key careful =
        new Counterexample.Key(shift.counterexample().mode(), shift.finding().forCarefulClient());
    return shift.matters()
        && (shift.harm() != Harm.LATENT_FAULT
            || pinned.stream().noneMatch(known -> known.key().equals(careful)));
  }

  synchronized boolean hasHarm(Counterexample.Key key) {
    return changes.stream()
        .anyMatch(
            change ->
                change.meaning() == Meaning.WORSE
                    && change.shift().counterexample().key().equals(key));
  }

  synchronized boolean isWorse() {
    return changes.stream().anyMatch(change -> change.meaning() == Meaning.WORSE);
  }

  /** Each finding once for each mode, worst first. */
  synchronized List<Change> all() {
    Map<List<Object>, Change> kept = new LinkedHashMap<>();
    changes.stream()
        .sorted(
            Comparator.comparing((Change change) -> change.meaning() != Meaning.BETTER)
                .thenComparing(Change::meaning)
                .thenComparing(Change::shift, Shift.WORST_FIRST))
        .forEach(
            change -> {
              Counterexample.Key key = change.shift().counterexample().key();
              kept.putIfAbsent(
                  List.of(key, change.meaning().isOld()),
                  new Change(
                      change.shift(),
                      change.meaning(),
                      (change.meaning().isOld() ? ofProposal : ofBase).contains(key),
                      change.judge()));
            });
    return kept.values().stream()
        .sorted(
            Comparator.comparing(Change::meaning).thenComparing(Change::shift, Shift.WORST_FIRST))
        .toList();
  }

  private void add(Shift shift, Meaning meaning) {
    add(new Change(shift, meaning, false, meaning.isOld() ? sides.base() : sides.proposal()));
  }

  private void add(Change change) {
    if (change.meaning() == Meaning.WORSE && !hasHarm(change.shift().counterexample().key())) {
      onHarm.accept(change);
    }
    changes.add(change);
  }

  /** Whether the other rule set has worse harm in place of this, for the same client. */
  private static boolean isOutweighed(Shift shift, List<Shift> opposite) {
    return opposite.stream()
        .anyMatch(
            other ->
                other.finding().lapse().equals(shift.finding().lapse())
                    && other.harm().isWorseThan(shift.harm())
                    && other.matters());
  }

  /** A guard cannot know which breaches will do harm, so it stops them all. */
  private boolean stopsAHarmfulLapse(Shift shift) {
    return shift.harm() == Harm.STOP
        && pinned.stream()
            .anyMatch(
                known ->
                    known.finding().lapse().equals(shift.finding().lapse())
                        && known.harm(sides.base()).isWorseThan(Harm.STOP));
  }
}

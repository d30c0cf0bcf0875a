package dev.epochal.review;

import static java.util.stream.Collectors.toMap;

import dev.epochal.engines.Judge;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.Trace;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A finding that one rule set has and the other lacks, or has on histories that harm the other
 * less.
 *
 * @param witnessed the finding, with the history that shows the difference first
 * @param harmThere the worst that the same history does under the other rule set
 * @param outOfReach whether the other rule set stops a client that is still careful on the way
 */
record Shift(Counterexample counterexample, Harm harm, Harm harmThere, boolean outOfReach) {
  static final Comparator<Shift> WORST_FIRST =
      Comparator.comparing((Shift shift) -> !shift.finding().byCarefulClient())
          .thenComparing(Shift::harm, Comparator.reverseOrder())
          .thenComparing(shift -> shift.counterexample.mode())
          .thenComparing(Shift::counterexample, Counterexample.SHORTEST_FIRST)
          .thenComparing(Shift::finding);

  Finding finding() {
    return counterexample.finding();
  }

  /** Whether the other rule set does better on this history. If not, the harm has only moved. */
  boolean matters() {
    return harm.isWorseThan(harmThere);
  }

  /** Runs a finding's first witness under both rule sets. */
  static Shift of(Counterexample found, Judge own, Judge other) {
    Trace here = own.tryOut(found.history(0));
    Trace there = other.tryOut(found.history(0));
    // A stall is no step, so no history can be run to it.
    Harm harmThere = found.loopStart() < 0 ? harmBeside(here, there) : Harm.NONE;
    boolean onlyLater =
        found.harm(own).isWorseThan(harmThere) && comesAfterARetry(found.finding(), here, other);
    return new Shift(
        found, found.harm(own), onlyLater ? found.harm(own) : harmThere, isCutShort(here, there));
  }

  /**
   * The same where the obligations differ: harm to a client that is no longer careful excuses
   * nothing.
   */
  static Shift ofAnotherClient(Counterexample found, Judge own, Judge other) {
    Shift shift = of(found, own, other);
    return other.tryOut(found.history(0)).breaches().isEmpty()
        ? shift
        : new Shift(found, shift.harm, Harm.NONE, shift.outOfReach);
  }

  /**
   * What one side has in a scope that the other does not. Equal sets of findings can hide a
   * difference, so every witness is also run under the other rules.
   */
  static List<Shift> all(
      List<Counterexample> findings,
      List<Counterexample> others,
      Function<Counterexample, Shift> compare) {
    Map<Finding, Counterexample> there =
        others.stream().collect(toMap(Counterexample::finding, found -> found));
    SortedMap<Finding, Shift> shifts = new TreeMap<>();
    for (Counterexample found :
        findings.stream().sorted(Comparator.comparing(Counterexample::finding)).toList()) {
      Counterexample same = there.get(found.finding());
      // What befalls the careful client befalls one with a lapse too, and is no news.
      Shift careful = shifts.get(found.finding().forCarefulClient());
      if ((careful != null && careful.matters()) || (same != null && found.loopStart() >= 0)) {
        continue;
      }
      for (int i = 0; i < found.witnesses().size(); i++) {
        if (same != null && same.witnesses().contains(found.witnesses().get(i))) {
          continue;
        }
        Shift shift = compare.apply(found.only(i));
        if (shift.matters()) {
          shifts.put(found.finding(), shift);
          break;
        } else if (same == null) {
          shifts.putIfAbsent(found.finding(), shift);
        }
      }
    }
    return List.copyOf(shifts.values());
  }

  /** The other trace's worst harm, leaving out what both did on the way: that excuses nothing. */
  private static Harm harmBeside(Trace own, Trace other) {
    int last = own.events().size() - 1;

    return Harm.worst(
        IntStream.range(0, other.events().size())
            .boxed()
            .flatMap(
                i ->
                    other.events().get(i).flaws().stream()
                        .filter(flaw -> i >= last || !own.events().get(i).flaws().contains(flaw)))
            .map(Flaw::harm));
  }

  private static boolean comesAfterARetry(Finding finding, Trace own, Judge other) {
    return Retries.under(other, own)
        .map(other::tryOut)
        .filter(retried -> own.breaches().containsAll(retried.breaches()))
        .flatMap(retried -> retried.events().stream())
        .anyMatch(
            event ->
                event.flaws().stream()
                    .anyMatch(flaw -> Finding.of(finding.lapse(), flaw, event).equals(finding)));
  }

  private static boolean isCutShort(Trace own, Trace other) {
    return other.carefulSteps() < own.carefulSteps()
        || IntStream.range(0, own.carefulSteps())
            .anyMatch(
                i ->
                    Decision.of(own.events().get(i).observed()).isOk()
                        && !Decision.of(other.events().get(i).observed()).isOk());
  }
}

package dev.epochal.check.review;

import dev.epochal.explore.Finding;
import dev.epochal.explore.Witnessed;
import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.Trace;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A finding that one rule set has and the other lacks, or has on histories that harm the other
 * less.
 *
 * @param witnessed the finding, with the history that shows the difference first
 * @param alsoThere whether the other rule set has this finding too, on other histories
 * @param harmThere the worst that the same history does under the other rule set
 */
record Shift(Witnessed witnessed, Harm harm, boolean alsoThere, Harm harmThere) {
  Finding finding() {
    return witnessed.finding();
  }

  /** Whether the other rule set does better on this history. If not, the harm has only moved. */
  boolean matters() {
    return harm.isWorseThan(harmThere);
  }

  /** Whether the other rule set has worse harm in place of this, for the same client. */
  boolean isOutweighedBy(List<Shift> opposite) {
    return opposite.stream()
        .anyMatch(
            other ->
                other.finding().lapse().equals(finding().lapse())
                    && other.harm.isWorseThan(harm)
                    && (other.matters() || !other.alsoThere));
  }

  /**
   * What one side has that the other does not. Equal sets of findings can hide a difference, so
   * every witness is also run under the other rules.
   */
  static List<Shift> of(Side side, Side other) {
    Set<Finding> there = other.findings().map(Witnessed::finding).collect(Collectors.toSet());
    Set<List<String>> sameThere =
        other
            .findings()
            .flatMap(found -> found.witnesses().stream().map(calls -> key(found, calls)))
            .collect(Collectors.toSet());
    SortedMap<Finding, Shift> shifts = new TreeMap<>();
    Comparator<Witnessed> carefulFirst =
        Comparator.comparing(found -> !found.finding().byCarefulClient());
    for (Witnessed found :
        side.findings().sorted(carefulFirst.thenComparing(Witnessed.SHORTEST_FIRST)).toList()) {
      if (isEcho(found, side, shifts)) {
        continue;
      }
      for (int i = 0; i < found.witnesses().size(); i++) {
        Shift known = shifts.get(found.finding());
        boolean alsoThere = there.contains(found.finding());
        if ((known != null && known.matters())
            || sameThere.contains(key(found, found.witnesses().get(i)))) {
          continue;
        }
        Harm harm = found.harm(side.judge());
        // A stall is no step, so no history can be run to it. Its finding alone is compared.
        Harm harmThere =
            found.loopStart() < 0
                ? harmBeside(
                    side.judge().trace(found.history(i)), other.judge().trace(found.history(i)))
                : alsoThere ? harm : Harm.NONE;
        Shift shift = new Shift(found.only(i), harm, alsoThere, harmThere);
        if (shift.matters() || (known == null && !alsoThere)) {
          shifts.put(found.finding(), shift);
        }
      }
    }
    return shifts.values().stream()
        .sorted(
            Comparator.comparing(Shift::harm)
                .reversed()
                .thenComparing(Shift::witnessed, Witnessed.SHORTEST_FIRST))
        .toList();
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

  /**
   * What befalls the careful client in a scope befalls one with a lapse there too, and is no news.
   */
  private static boolean isEcho(Witnessed found, Side side, Map<Finding, Shift> shifts) {
    Finding careful = found.finding().forCarefulClient();
    Shift original = shifts.get(careful);
    return !found.finding().byCarefulClient()
        && original != null
        && original.matters()
        && side.findings()
            .anyMatch(each -> each.scope().equals(found.scope()) && each.finding().equals(careful));
  }

  private static List<String> key(Witnessed found, List<String> calls) {
    return List.of(
        found.finding().toString(), String.valueOf(found.epochsOnly()), String.join("\n", calls));
  }
}

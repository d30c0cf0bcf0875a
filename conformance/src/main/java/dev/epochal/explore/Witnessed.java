package dev.epochal.explore;

import dev.epochal.engines.Judge;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.support.NoVerdict;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A finding, and histories that end in it: a shortest one first, then others whose last step
 * differs.
 *
 * @param loopStart for a liveness finding, the first call that repeats for ever; otherwise -1
 */
public record Witnessed(
    String scope,
    boolean epochsOnly,
    Finding finding,
    List<List<String>> witnesses,
    int loopStart) {
  public static final Comparator<Witnessed> SHORTEST_FIRST =
      Comparator.comparing((Witnessed found) -> found.witnesses.get(0).size())
          .thenComparing(Witnessed::scope);

  /** Each finding once, with its shortest witness in any scope. */
  public static SortedMap<Finding, Witnessed> shortest(Stream<Witnessed> all) {
    SortedMap<Finding, Witnessed> shortest = new TreeMap<>();
    all.sorted(SHORTEST_FIRST).forEach(found -> shortest.putIfAbsent(found.finding, found));
    return shortest;
  }

  /** This with one of its witnesses alone. */
  public Witnessed only(int witness) {
    return new Witnessed(scope, epochsOnly, finding, List.of(witnesses.get(witness)), loopStart);
  }

  public History history(int witness) {
    return new History(witnesses.get(witness).stream().map(CallSyntax::parse).toList(), epochsOnly);
  }

  public Harm harm(Judge judge) {
    return judge.catalog().flaw(finding.kind()).harm();
  }

  /**
   * The shortest witness, run again. A witness that does not show the finding leaves no verdict.
   */
  public Trace trace(Judge judge) {
    Trace trace = judge.trace(history(0));
    if (loopStart >= 0) {
      return new Trace(trace.events(), epochsOnly, OptionalInt.of(loopStart));
    }
    if (trace.flaws().noneMatch(flaw -> flaw.kind().equals(finding.kind()))) {
      throw new NoVerdict(
          "TLC's history for " + finding + " in " + scope + " does not show it when run again");
    }
    return trace;
  }
}

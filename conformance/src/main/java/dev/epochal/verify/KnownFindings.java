package dev.epochal.verify;

import static java.util.stream.Collectors.groupingBy;

import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Pins;
import dev.epochal.support.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says whether the pins know a finding: in its mode, and by its cause. A history has a known cause
 * if today's rules come to the same finding on it, from a first flaw that a pinned history has too.
 */
public final class KnownFindings {
  private final Map<Counterexample.Key, List<Counterexample>> pinned;
  private final Supplier<Judge> today;

  public KnownFindings(Judge judge) {
    Spec spec = judge.rules().spec();
    pinned = Pins.histories(spec).collect(groupingBy(Counterexample::key));
    today = Lazy.of(() -> judge.rules().isCurrent() ? judge : new Judge(RuleSet.current(spec)));
  }

  /** Whether a finding that no scope of the pins gave is one of theirs. */
  public boolean has(Counterexample found) {
    return pinned.getOrDefault(found.key(), List.of()).stream()
            .anyMatch(known -> firstFlaw(known).equals(firstFlaw(found)))
        && unknownCause(found).isEmpty();
  }

  /** The finding with a witness that does not show it under today's rules, if it has one. */
  public Optional<Counterexample> unknownCause(Counterexample found) {
    return IntStream.range(0, found.loopStart() < 0 ? found.witnesses().size() : 0)
        .mapToObj(found::only)
        .filter(one -> flaws(one).noneMatch(flaw -> flaw.kind().equals(found.finding().kind())))
        .findFirst();
  }

  private Optional<String> firstFlaw(Counterexample found) {
    return flaws(found).map(Flaw::kind).findFirst();
  }

  private Stream<Flaw> flaws(Counterexample found) {
    return today.get().tryOut(found.history(0)).flaws();
  }
}

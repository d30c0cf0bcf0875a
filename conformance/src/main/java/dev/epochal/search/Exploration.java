package dev.epochal.search;

import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * All that one complete search of a scope found.
 *
 * @param transitions the transitions that are calls. The one that turns a liveness scope calm is
 *     not counted
 * @param changing the transitions that changed a node or the shared checkpoint
 * @param distinctSteps the distinct triples of node, newest checkpoint and call among the
 *     transitions
 * @param replayed the transitions on which a Java engine was compared with the spec
 * @param guards how many transitions each guard decided
 * @param abilities what the careful client got done
 * @param rulesUsed the redefined rules that were evaluated, and the branches of them that were
 *     taken
 * @param addsFields whether some state had a value in a field that a proposal adds. The hashes of
 *     steps leave such fields out
 */
public record Exploration(
    long states,
    long transitions,
    int depth,
    long changing,
    long distinctSteps,
    long replayed,
    long millis,
    SortedMap<String, Long> guards,
    SortedSet<String> situations,
    SortedSet<String> abilities,
    SortedSet<String> rulesUsed,
    boolean addsFields,
    List<Counterexample> findings,
    @Nullable Mismatch mismatch,
    StepTree steps) {

  /** This result with other values for the parts that are settled after TLC has finished. */
  public Exploration with(
      SortedSet<String> rulesUsed,
      List<Counterexample> findings,
      long replayed,
      @Nullable Mismatch mismatch) {
    return new Exploration(
        states,
        transitions,
        depth,
        changing,
        distinctSteps,
        replayed,
        millis,
        guards,
        situations,
        abilities,
        rulesUsed,
        addsFields,
        findings,
        mismatch,
        steps);
  }

  /** This result, after an engine has been run on its distinct steps and compared. */
  public Exploration replayedOn(Engine.Copyable initial, Judge judge) {
    Optional<Mismatch> found =
        steps
            .firstDisagreement(initial)
            .map(step -> Lockstep.with(initial.copy()).mismatchAlong(step.history(), judge));
    return with(rulesUsed, findings, found.isEmpty() ? distinctSteps : 0, found.orElse(null));
  }
}

package dev.epochal.review;

import static java.util.stream.Collectors.toSet;

import dev.epochal.history.Mode;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import java.util.List;
import java.util.Set;

/**
 * How far a review looks.
 *
 * @param without the obligations that even the careful client does not keep
 * @param beyond the modes in which it looks past the scopes before it gives a good verdict
 * @param first whether it stops at the first harm
 * @param thorough whether it searches every scope to its end. If not, it leaves out the wild and
 *     the unbounded scopes once it has a harm, and may give up a scope whose states the proposal
 *     multiplies
 * @param effort how many times the usual number of random walks it makes
 */
public record ReviewPlan(
    List<Scope> scopes,
    List<String> without,
    Set<Mode> beyond,
    boolean first,
    boolean thorough,
    int effort,
    long seed) {
  /** These scopes and nothing else. */
  public static ReviewPlan of(List<Scope> scopes, List<String> without) {
    return new ReviewPlan(scopes, without, Set.of(), false, true, 1, 1);
  }

  public ReviewPlan goingBeyond(Set<Mode> modes) {
    return new ReviewPlan(scopes, without, modes, first, thorough, effort, seed);
  }

  public ReviewPlan stoppingAtFirst(boolean stops) {
    return new ReviewPlan(scopes, without, beyond, stops, thorough, effort, seed);
  }

  public ReviewPlan thorough(boolean searchesAll) {
    return new ReviewPlan(scopes, without, beyond, first, searchesAll, effort, seed);
  }

  public ReviewPlan simulating(int times, long withSeed) {
    return new ReviewPlan(scopes, without, beyond, first, thorough, times, withSeed);
  }

  /**
   * The shipped scopes in place of an edited spec's: those of the same names, or else the whole
   * tier.
   */
  List<Scope> shippedScopes(Spec shipped) {
    Set<String> names = scopes.stream().map(Scope::name).collect(toSet());
    return shipped.scopes().stream()
        .filter(
            scope ->
                names.contains(scope.name())
                    || (scope.tier() == Scope.Tier.QUICK && beyond.contains(scope.mode())))
        .toList();
  }
}

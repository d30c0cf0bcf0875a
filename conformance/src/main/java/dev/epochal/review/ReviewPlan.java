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
 * @param sparing whether a harm spares it the wild and the unbounded scopes, which only a good
 *     verdict needs, and whether it may give up a scope whose states the proposal multiplies
 * @param effort how many times the usual number of behaviours it simulates
 */
public record ReviewPlan(
    List<Scope> scopes,
    List<String> without,
    Set<Mode> beyond,
    boolean first,
    boolean sparing,
    int effort,
    long seed) {
  /** These scopes and nothing else. */
  public static ReviewPlan of(List<Scope> scopes, List<String> without) {
    return new ReviewPlan(
        scopes.stream().map(scope -> scope.without(without)).toList(),
        without,
        Set.of(),
        false,
        false,
        1,
        1);
  }

  /**
   * The known histories and the simulated client are careful in full, so they say nothing of
   * another.
   */
  public ReviewPlan goingBeyond(Set<Mode> modes) {
    return new ReviewPlan(
        scopes, without, without.isEmpty() ? modes : Set.of(), first, sparing, effort, seed);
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
        .map(scope -> scope.without(without))
        .toList();
  }

  public ReviewPlan stoppingAtFirst(boolean stops) {
    return new ReviewPlan(scopes, without, beyond, stops, sparing, effort, seed);
  }

  public ReviewPlan sparing(boolean spares) {
    return new ReviewPlan(scopes, without, beyond, first, spares, effort, seed);
  }

  public ReviewPlan simulating(int times, long withSeed) {
    return new ReviewPlan(scopes, without, beyond, first, sparing, times, withSeed);
  }
}

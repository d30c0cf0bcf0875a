package dev.epochal.review;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.SpecEngine;
import dev.epochal.explore.Exploration;
import dev.epochal.explore.Explorer;
import dev.epochal.spec.Scope;
import dev.epochal.tlc.Evaluator;
import dev.epochal.verify.Verification;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Explores the scopes under two rule sets, but none twice for nothing. The rules act through Step
 * alone, so if a proposal takes every distinct step of a scope as the base does, its search would
 * be the base's over again.
 */
final class Searches {
  /** A field that a proposal adds is not in a step's digest, so it could differ unseen. */
  private static final Pattern MAY_ADD_A_FIELD =
      Pattern.compile("\\bext\\b|Ext\\b|@@|[\\[,]\\s*\\w+\\s*\\|->");

  private record Pair(Explorer.Result base, Explorer.Result proposal, boolean searched) {}

  private final Explorer explorer;
  private final Judge old;
  private final Judge changed;
  private final Deque<Evaluator> idle = new ConcurrentLinkedDeque<>();
  private final List<Pair> pairs;

  /** An edited spec may have edited its scopes too, so the base has scopes of its own. */
  Searches(
      Explorer explorer,
      Judge old,
      Judge changed,
      List<Scope> scopes,
      UnaryOperator<Scope> ofBase) {
    this.explorer = explorer;
    this.old = old;
    this.changed = changed;
    List<Pair> quickly =
        Explorer.inParallel(changed.rules(), scopes, scope -> pair(ofBase.apply(scope), scope));
    // Only a search tells which rules were evaluated.
    pairs =
        unused(quickly).isEmpty()
            ? quickly
            : Explorer.inParallel(
                changed.rules(),
                scopes,
                scope -> {
                  Pair pair = quickly.get(scopes.indexOf(scope));
                  return pair.searched
                      ? pair
                      : new Pair(pair.base, explorer.conform(changed, scope), true);
                });
  }

  Side base() {
    return new Side(old, pairs.stream().map(Pair::base).toList());
  }

  Side proposal() {
    return new Side(changed, pairs.stream().map(Pair::proposal).toList());
  }

  /** The proposal's rules that no scope evaluated. */
  List<String> unused() {
    return unused(pairs);
  }

  private List<String> unused(List<Pair> some) {
    return Verification.unusedRules(
        changed.rules(), some.stream().filter(Pair::searched).map(pair -> pair.proposal.found()));
  }

  private Pair pair(Scope ofBase, Scope scope) {
    Explorer.Result base = explorer.recall(old.rules(), ofBase, null);
    // Every step of a wild scope is a distinct one, so there it is as quick to search.
    if (scope.isWild() || !scope.equals(ofBase) || !stepsTellAll() || !takesTheSameSteps(base)) {
      return new Pair(base, explorer.conform(changed, scope), true);
    }
    Exploration found =
        JavaEngine.twinOf(changed.rules().name())
            .map(twin -> base.found().replayedOn(new JavaEngine(twin), changed))
            .orElse(base.found());
    return new Pair(base, new Explorer.Result(scope, found, Explorer.Origin.CACHED), false);
  }

  private boolean stepsTellAll() {
    return changed.rules().spec().folder().isEmpty()
        && Stream.of(old, changed)
            .flatMap(judge -> judge.rules().proposals().stream())
            .noneMatch(proposal -> MAY_ADD_A_FIELD.matcher(proposal.text()).find());
  }

  private boolean takesTheSameSteps(Explorer.Result base) {
    Evaluator spec = Objects.requireNonNullElseGet(idle.poll(), changed.rules()::evaluator);
    boolean same = base.found().steps().agreesWith(SpecEngine.initial(spec, base.scope()));
    idle.push(spec);
    return same;
  }
}

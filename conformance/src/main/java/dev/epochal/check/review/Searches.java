package dev.epochal.check.review;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.SpecEngine;
import dev.epochal.explore.Exploration;
import dev.epochal.explore.Explorer;
import dev.epochal.model.Scope;
import dev.epochal.model.tlc.Evaluator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;

/**
 * Explores the scopes under two rule sets, but none twice for nothing. The rules act through Step
 * alone, so if a proposal takes every distinct step of a scope as the base does, its search would
 * be the base's over again.
 */
final class Searches {
  private record Pair(Explorer.Result base, Explorer.Result proposal) {}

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
    pairs = Explorer.inParallel(changed.rules(), scopes, scope -> pair(ofBase.apply(scope), scope));
  }

  Side base() {
    return new Side(old, pairs.stream().map(Pair::base).toList());
  }

  Side proposal() {
    return new Side(changed, pairs.stream().map(Pair::proposal).toList());
  }

  private Pair pair(Scope ofBase, Scope scope) {
    Explorer.Result base = explorer.recall(old.rules(), ofBase, null);
    // Every step of a wild scope is a distinct one, so there it is as quick to search.
    boolean stepsTellAll =
        !scope.isWild()
            && scope.equals(ofBase)
            && changed.rules().spec().folder().isEmpty()
            && !base.found().addsFields();
    Optional<Exploration> same = stepsTellAll ? theSame(base) : Optional.empty();
    return new Pair(
        base,
        same.map(found -> new Explorer.Result(scope, withTwin(found), Explorer.Origin.CACHED))
            .orElseGet(() -> explorer.conform(changed, scope)));
  }

  private Optional<Exploration> theSame(Explorer.Result base) {
    Evaluator spec = Objects.requireNonNullElseGet(idle.poll(), changed.rules()::evaluator);
    SpecEngine engine = SpecEngine.initial(spec, base.scope());
    boolean same = base.found().steps().agreesWith(engine) && !engine.addedFields();
    Exploration found = base.found().using(spec.substitutesUsed());
    idle.push(spec);
    return same ? Optional.of(found) : Optional.empty();
  }

  private Exploration withTwin(Exploration found) {
    return JavaEngine.twinOf(changed.rules().name())
        .map(twin -> found.replayedOn(new JavaEngine(twin), changed))
        .orElse(found);
  }
}

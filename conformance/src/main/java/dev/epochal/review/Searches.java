package dev.epochal.review;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Numbering;
import dev.epochal.engines.SpecEngine;
import dev.epochal.history.Calls;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Parallel;
import dev.epochal.support.Watchdog;
import dev.epochal.support.Words;
import dev.epochal.tla.Branch;
import dev.epochal.tla.Evaluator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Explores scopes under two rule sets, but none twice for nothing. The rules act through Step
 * alone, so if a proposal takes every distinct step of a scope as the base does, and cannot answer
 * otherwise for a call that a promise only asks about, its search would be the base's over again.
 */
final class Searches {
  /** One scope under each rule set. */
  record Pair(Explorer.Result base, Explorer.Result proposal) {
    boolean losesAnAbility() {
      return !proposal.found().abilities().containsAll(base.found().abilities());
    }
  }

  /** A scope that may be given up gets so many times the base's states, and a few more. */
  static final int GROWTH = 3;

  private static final int SPARE_STATES = 5_000;

  /** A limit that stops this many scopes would stop most of the others. */
  private static final int MOST_FAILURES = 3;

  private final Explorer explorer;
  private final Sides sides;
  private final FindingChanges findings;
  private final Harms harms;
  private final Set<String> callsInDoubt;
  private final Set<String> outgrown = ConcurrentHashMap.newKeySet();
  private final Deque<Evaluator> idleWild = new ConcurrentLinkedDeque<>();
  private final Deque<Evaluator> idleWithALog = new ConcurrentLinkedDeque<>();
  private final Map<String, Pair> pairs = new ConcurrentHashMap<>();
  private final Map<String, NoVerdict> failures = new ConcurrentHashMap<>();

  Searches(Explorer explorer, Sides sides, FindingChanges findings, Harms harms) {
    this.explorer = explorer;
    this.sides = sides;
    this.findings = findings;
    this.harms = harms;
    callsInDoubt = Footprint.callsThatMayDiffer(sides.base().rules(), sides.proposal().rules());
  }

  /** Works on the scopes in this order. A scope that meets a limit does not stop the others. */
  void search(List<Scope> scopes, ReviewPlan plan, boolean stepsTellAll) {
    long unknown = explorer.uncached(sides.base().rules(), scopes);
    if (unknown > 0) {
      explorer
          .progress()
          .note(
              "searching %s under %s too, which later reviews take from the cache"
                  .formatted(Words.count(unknown, "scope"), sides.baseName()));
    }
    boolean settled = harms.any();
    AtomicInteger done = new AtomicInteger();
    explorer.progress().advanced(0, scopes.size());
    Parallel.map(
        scopes,
        scope -> {
          if (failures.size() < (harms.any() ? 1 : MOST_FAILURES)) {
            search(scope, plan, stepsTellAll, plan.sparing() && (settled || scope.isUnbounded()));
            harms.stopIfEnough();
          }
          explorer.progress().advanced(done.incrementAndGet(), scopes.size());
          return scope;
        });
  }

  /** Those of these scopes that were searched to their end. */
  List<Pair> finished(List<Scope> scopes) {
    return scopes.stream().flatMap(scope -> Stream.ofNullable(pairs.get(scope.name()))).toList();
  }

  /** Whether the scope was given up, since the proposal multiplies its states. */
  boolean outgrew(Scope scope) {
    return outgrown.contains(scope.name());
  }

  Optional<NoVerdict> failure() {
    return new TreeMap<>(failures).values().stream().findFirst();
  }

  private void search(Scope scope, ReviewPlan plan, boolean stepsTellAll, boolean mayGiveUp) {
    boolean hears = plan.without().isEmpty();
    Explorer hearing = hears ? explorer.hearing(harms::considerShortest) : explorer;
    Optional<Explorer.Result> base =
        attempt(scope, () -> explorer.cachedOrSearch(sides.base().rules(), scope, null));
    long states =
        base.filter(found -> mayGiveUp)
            .map(found -> GROWTH * found.found().states() + SPARE_STATES)
            .orElse(Long.MAX_VALUE);
    Optional<Explorer.Result> proposal =
        attempt(
                scope,
                () ->
                    base.filter(found -> stepsTellAll)
                        .flatMap(this::theSame)
                        .or(() -> anew(hearing, scope, states)))
            .flatMap(result -> result);
    if (base.isPresent() && proposal.isPresent()) {
      Pair pair = new Pair(base.get(), proposal.get());
      findings.compare(pair);
      pairs.put(scope.name(), pair);
    } else if (hears) {
      proposal.stream()
          .flatMap(result -> result.found().findings().stream())
          .filter(found -> found.finding().byCarefulClient() && found.loopStart() < 0)
          .forEach(harms::considerShortest);
    }
  }

  private Optional<Explorer.Result> anew(Explorer hearing, Scope scope, long states) {
    Optional<Explorer.Result> result = hearing.conformWithin(states, sides.proposal(), scope);
    if (result.isEmpty()) {
      outgrown.add(scope.name());
    }
    return result;
  }

  private <T> Optional<T> attempt(Scope scope, Supplier<T> search) {
    try {
      return Optional.of(search.get());
    } catch (NoVerdict limit) {
      if (Thread.currentThread().isInterrupted()) {
        throw limit;
      }
      failures.put(scope.name(), limit);
      return Optional.empty();
    }
  }

  private Optional<Explorer.Result> theSame(Explorer.Result base) {
    RuleSet rules = sides.proposal().rules();
    if (base.found().addsFields()
        || Footprint.mayChangeAnUnmadeCall(
            base, rules.parsed(), Footprint.rulesThatMayDiffer(sides.base().rules(), rules))) {
      return Optional.empty();
    }
    // An evaluator remembers its branches, and those of the wild client must not count for another.
    Deque<Evaluator> idle = base.scope().isWild() ? idleWild : idleWithALog;
    Evaluator spec = Objects.requireNonNullElseGet(idle.poll(), rules::evaluator);
    SpecEngine engine = SpecEngine.initial(spec, Numbering.of(base.scope()));
    boolean same =
        Watchdog.stage(
                () ->
                    base.found()
                        .steps()
                        .agreesWith(engine, move -> callsInDoubt.contains(Calls.of(move).name())))
            && !engine.addedFields();
    Set<String> used = new HashSet<>(spec.substitutesUsed());
    used.addAll(ofTheProcedure(base));
    Exploration found = base.found().using(used);
    idle.push(spec);
    return same
        ? Optional.of(new Explorer.Result(base.scope(), withTwin(found), Explorer.Origin.CACHED))
        : Optional.empty();
  }

  /** The client is the same on both sides, so it takes the branches that it took under the base. */
  private List<String> ofTheProcedure(Explorer.Result base) {
    return base.found().rulesUsed().stream()
        .filter(sides.base().evaluator().branches()::contains)
        .filter(
            branch ->
                sides.base().rules().procedure().stream()
                    .flatMap(own -> own.modules().proposals().stream())
                    .anyMatch(module -> module.name().equals(Branch.parse(branch).module())))
        .toList();
  }

  private Exploration withTwin(Exploration found) {
    return JavaEngine.twinOf(sides.proposal().rules().name())
        .map(twin -> found.replayedOn(new JavaEngine(twin), sides.proposal()))
        .orElse(found);
  }
}

package dev.epochal.search;

import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Numbering;
import dev.epochal.engines.SpecEngine;
import dev.epochal.history.Mode;
import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Evaluator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A scope's client with no bounds to speak of, taken one random call at a time. The spec says what
 * it may do.
 */
public final class Walker {
  private static final List<String> EVERY_FEATURE =
      List.of(
          "demotion",
          "window",
          "restart",
          "abort",
          "eager",
          "halves",
          "phases",
          "slow-start",
          "no-wait",
          "any-order",
          "leftover",
          "handles",
          "failures",
          "deferred",
          "strict");

  /** A scope's epochs and timestamps must stay below 1,000. */
  private static final int MOST_OPERATIONS = 900;

  private static final int SPARE_EPOCHS = 2;
  private static final String LIVENESS = "MCLiveness";

  final RuleSet rules;
  final Scope scope;
  final Set<String> waived;
  final Set<String> lapses;
  final Catalog catalog;
  final Evaluator spec;

  /**
   * An older copy of the spec has no calm client, and takes its nodes and names from the scope
   * alone.
   */
  final boolean canSettle;

  private final Map<List<Integer>, Numbering> numberings = new HashMap<>();

  /** It is for one thread at a time, and for behaviours of at most so many nodes and names. */
  public Walker(Judge judge, Scope client, int nodes, int tables) {
    if (client.isWild()) {
      throw new BadInput("scope " + client.name() + " has the wild client, which is not simulated");
    }
    rules = judge.rules();
    Spec source = rules.spec();
    canSettle =
        source.folder().isEmpty()
            || (source.file(LIVENESS + ".tla").isPresent()
                && source.parsed(LIVENESS).definition(LIVENESS, "Settling").isPresent());
    scope =
        client
            .on(canSettle ? LIVENESS : client.module(), "")
            .with("NodeCount", nodes)
            .with("TableCount", tables)
            .with("MaxOps", MOST_OPERATIONS)
            .with("MaxRows", MOST_OPERATIONS)
            .with("MaxEpoch", 1 + MOST_OPERATIONS + SPARE_EPOCHS);
    waived = Set.copyOf(scope.waived());
    lapses = Set.copyOf(scope.lapses());
    spec = rules.evaluator(scope);
    catalog = judge.catalog();
  }

  /** The careful client with every feature. With mixed modes, it is its start that picks one. */
  public static Scope carefulClient(Spec spec, Mode mode) {
    return spec.scopes().stream()
        .filter(scope -> scope.module().equals("MCClient"))
        .findFirst()
        .orElseThrow(() -> new BadInput("the spec has no scope of MCClient"))
        .with(
            "Features",
            EVERY_FEATURE.stream()
                .filter(
                    feature ->
                        mode != Mode.MIXED || !List.of("slow-start", "leftover").contains(feature))
                .filter(
                    feature ->
                        mode != Mode.SERVER || !List.of("slow-start", "strict").contains(feature))
                .toList())
        .with("Lapses", List.of())
        .with("Waived", List.of())
        .with("Mode", Configuration.Constant.of(mode.word()))
        .as("simulated-" + mode.word(), Scope.Tier.QUICK);
  }

  /** A behaviour that has yet to make a call. */
  public Walk start(Habits habits) {
    return new Walk(this, habits, numbering(habits));
  }

  /** These rules as an engine, to follow a walk of another walker. */
  public Engine.Copyable engineFor(Habits habits) {
    return SpecEngine.initial(spec, numbering(habits));
  }

  /** The branches of the proposal that its walks have taken, and the rules that they used. */
  public Set<String> exercised() {
    return Set.copyOf(spec.substitutesUsed());
  }

  private Numbering numbering(Habits habits) {
    List<Integer> size =
        canSettle
            ? List.of(habits.nodes(), habits.tables())
            : List.of(scope.nodes(), scope.tables());
    return numberings.computeIfAbsent(size, unused -> Numbering.of(size.get(0), size.get(1)));
  }
}

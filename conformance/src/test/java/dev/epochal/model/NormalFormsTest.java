package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.history.Mode;
import dev.epochal.support.Scratch;
import dev.epochal.testing.Reached;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlaValue;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Renumbering and trimming lose no violation. docs/unbounded.md has the argument. */
@Tag("slow")
class NormalFormsTest {
  private static final int STEPS = 120;

  @ParameterizedTest
  @CsvSource({
    "unbounded-failover, 1, 0, restart abort leftover deferred strict failures",
    "unbounded-window, 1, 1, restart handles",
    "unbounded-races, 1, 1, halves no-wait demotion",
    "unbounded-boundary, 2, 0, halves",
    "unbounded-rows, 2, 2, eager",
    "unbounded-server, 1, 1, demotion eager"
  })
  void aWorldHasTheFuturesOfItsNormalForm(String name, int names, int rows, String features) {
    Scope scope = SPEC.scope(name).widened(2, names, 2, rows);
    for (String feature : features.split(" ", -1)) {
      scope = scope.withFeature(feature);
    }
    assertThat(mostTrimmed(SPEC, scope)).as("operations trimmed in some walk").isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Waits(a)) THEN done - 2 ELSE done | Waits(a)) THEN done ELSE done",
        "FirstOf({w.covered[t]} \\cup { | LastOf({w.covered[t]} \\cup {"
      })
  void aNormalFormThatForgetsTooMuchIsCaught(String piece, String replacement) {
    String text = SPEC.file("Normal.tla").orElseThrow();
    assertThat(text).contains(piece);
    Spec forgetful = SPEC.with("Normal.tla", text.replace(piece, replacement));

    assertThatThrownBy(
            () -> mostTrimmed(forgetful, SPEC.scope("unbounded-failover").withFeature("restart")))
        .isInstanceOf(AssertionError.class);
  }

  /** With the test above, this maps each state of the bounded scope to an unbounded one. */
  @ParameterizedTest
  @MethodSource("boundedScopes")
  void theUnboundedClientCanTakeEachStepOfABoundedOne(String name) {
    Scope scope = SPEC.scope(name).withFeature("any-order").withFeature("brief");
    Futures futures = new Futures(SPEC, scope.with("Lapses", List.of()).on("MCUnbounded", ""));
    Random random = new Random(1);
    TlaValue world = futures.first();
    for (int step = 0; step < STEPS / 4; step++) {
      List<Futures.Option> options = futures.bounded(world);
      TlaValue normal = futures.normal(world);
      assertThat(outlines(futures, normal, futures.unbounded(normal)))
          .as("step %d", step)
          .containsAll(outlines(futures, world, options));
      world = futures.next(world, options, random);
    }
  }

  @Test
  void everyStateOfASmallBoundedScopeIsAmongTheUnboundedOnes() {
    assertContainsItsBoundedTwin(SPEC.scope("unbounded-boundary"));
  }

  @ParameterizedTest
  @MethodSource("unboundedScopes")
  @Tag("long")
  void everyStateOfABoundedScopeIsAmongTheUnboundedOnes(String name) {
    assertContainsItsBoundedTwin(SPEC.scope(name));
  }

  static Stream<String> boundedScopes() {
    return SPEC.scopes().stream()
        .filter(scope -> scope.module().equals("MCClient"))
        .filter(scope -> scope.mode() == Mode.EPOCH || scope.mode() == Mode.SERVER)
        .filter(scope -> !scope.features().contains("slow-start") && !scope.makesAnyCall())
        .map(Scope::name);
  }

  static Stream<String> unboundedScopes() {
    return SPEC.scopes().stream()
        .filter(scope -> scope.isUnbounded() && scope.tier() == Scope.Tier.QUICK)
        .map(Scope::name);
  }

  /** Compares the futures at each step of three seeded walks, or more if those trim nothing. */
  private static int mostTrimmed(Spec spec, Scope scope) {
    Futures futures = new Futures(spec, scope);
    int trimmed = 0;
    for (int seed = 1; seed <= 3 || (trimmed == 0 && seed <= 12); seed++) {
      Random random = new Random(seed);
      TlaValue world = futures.first();
      for (int step = 0; step < STEPS; step++) {
        TlaValue normal = futures.normal(world);
        List<Futures.Option> options = futures.unbounded(world);
        assertThat(futures.of(normal, futures.unbounded(normal)))
            .as("seed %d, step %d", seed, step)
            .isEqualTo(futures.of(world, options));
        trimmed = Math.max(trimmed, operations(world) - operations(normal));
        world = futures.next(world, options, random);
      }
    }
    return trimmed;
  }

  private static int operations(TlaValue world) {
    return world.field("log").elements().stream().mapToInt(TlaValue::size).sum();
  }

  private static Set<Long> outlines(Futures futures, TlaValue world, List<Futures.Option> options) {
    return Stream.concat(
            Stream.of(futures.outline(world)),
            futures.of(world, options).stream().map(Futures.Future::outline))
        .collect(toSet());
  }

  private static void assertContainsItsBoundedTwin(Scope open) {
    Scope bounded =
        open.with(
            new Configuration(open.config().sections(), open.config().constants(), List.of())
                .withConstant("MaxEpoch", Configuration.Constant.of(open.operations() + 1))
                .withSection("SPECIFICATION", List.of("Spec"))
                .withSection("VIEW", List.of("view")));
    Futures futures = new Futures(SPEC, open);
    Set<Long> all = worlds(open).stream().map(futures::outline).collect(toSet());
    Set<Long> some = worlds(bounded).stream().map(futures::outline).collect(toSet());

    assertThat(some).hasSizeBetween(100, all.size() - 1);
    assertThat(some.stream().filter(outline -> !all.contains(outline)).count()).isZero();
  }

  private static List<TlaValue> worlds(Scope scope) {
    Reached worlds = new Reached("world");
    try (Scratch scratch = Scratch.open()) {
      scratch.write(RuleSet.current(SPEC).files(scope));
      SharedTlc.get().search(new Model(scratch.folder(), RuleSet.MEMOIZED, false), worlds);
    }
    return worlds.values();
  }
}

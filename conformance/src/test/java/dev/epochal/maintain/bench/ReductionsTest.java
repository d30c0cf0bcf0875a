package dev.epochal.maintain.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.Cache;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.search.Progress;
import dev.epochal.support.NoVerdict;
import dev.epochal.testing.Fixtures;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What makes the explorer fast must not change what it finds. */
@Tag("slow")
@Tag("long")
class ReductionsTest {
  private static final Spec SPEC = Spec.shipped();
  private static final Scope SMALL =
      Fixtures.smallScope()
          .with("Features", List.of("demotion", "phases"))
          .with("Lapses", List.of("apply-before-adopting", "catch-up-before-leading"));
  private static final Exploration REDUCED = explore(SPEC, SMALL, RuleSet.MEMOIZED);

  @Test
  void rememberingResultsAndHashingTheViewChangeNothing() {
    Exploration plain = explore(SPEC, SMALL, Set.of());

    assertThat(findings(plain)).isNotEmpty().isEqualTo(findings(REDUCED));
    assertThat(List.of(plain.states(), plain.transitions(), plain.distinctSteps()))
        .isEqualTo(List.of(REDUCED.states(), REDUCED.transitions(), REDUCED.distinctSteps()));
  }

  @Test
  void tellingNodesApartFindsNothingMore() {
    Exploration named = explore(SPEC, withNamedNodes(), RuleSet.MEMOIZED);

    assertThat(named.states()).isGreaterThan(REDUCED.states());
    assertThat(findings(named)).isNotEmpty().isEqualTo(findings(REDUCED));
  }

  @Test
  void lettingAnyNodeMoveAtAnyTimeFindsNothingMore() {
    String client = SPEC.file("MCClient.tla").orElseThrow();
    Spec unordered =
        SPEC.with("MCClient.tla", client.replace("ELSE Movers(nodeViews)", "ELSE Nodes"));
    Exploration all = explore(unordered, SMALL, RuleSet.MEMOIZED);

    assertThat(all.states()).isGreaterThan(REDUCED.states());
    assertThat(findings(all)).isNotEmpty().isEqualTo(findings(REDUCED));
  }

  @Test
  void bareTlcMustFindTheSameStatesToBeTimed() {
    Pins wrong = new Pins("", 1, 0, List.of());
    RuleSet rules = RuleSet.current(SPEC.with(Pins.path(SMALL), wrong.json()));

    assertThatThrownBy(() -> BareTlc.SIDE_BY_SIDE.time(rules, List.of(SMALL), true))
        .isInstanceOf(NoVerdict.class)
        .hasMessage("small: TLC found %d states, but 1 are pinned", REDUCED.states());
  }

  private static Scope withNamedNodes() {
    return SMALL.with(SMALL.config().withSection("VIEW", List.of("plainView")));
  }

  private static Exploration explore(Spec spec, Scope scope, Set<String> memoized) {
    return new Explorer(Cache.none(), Explorer.Limits.QUICK, Progress.SILENT)
        .explore(RuleSet.current(spec), scope, null, memoized)
        .found();
  }

  private static List<Finding> findings(Exploration found) {
    return found.findings().stream().map(Counterexample::finding).toList();
  }
}

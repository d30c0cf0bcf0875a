package dev.epochal.review;

import static dev.epochal.review.Verdicts.assertVerdict;
import static dev.epochal.review.Verdicts.assertWorse;
import static dev.epochal.testing.Fixtures.EXPLORER;
import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.judge;
import static dev.epochal.testing.Fixtures.proposal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Scope;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the unbounded scopes find, what reports say of them, and when they are left out. */
@Tag("slow")
class UnboundedTest {
  /** Harms at the third drop of a checkpointed table, which is the sixth operation at the least. */
  private static final String THIRD_DROP =
      """
      NodeExt == [drops |-> "none"]
      DropEffect(n, call) ==
          LET dropped == Old!DropEffect(n, call) IN
          IF n.last.tables[call.table] = Nil THEN dropped
          ELSE IF n.ext.drops = "two" THEN [dropped EXCEPT !.queue = n.queue]
          ELSE [dropped EXCEPT !.ext.drops = IF @ = "none" THEN "one" ELSE "two"]""";

  @TempDir Path folder;

  @Test
  void verifySaysWhatIsUnboundedAndWhatIsNot() {
    Ran ran = epochal(folder, "verify --scope unbounded-boundary");

    assertVerdict(ran, 0, "PASSED");
    assertThat(ran.verdict())
        .contains(
            "for all epochs and histories of any length, with 1 node, 1 name and 2 operations outstanding");
  }

  @Test
  void aBugThatNeedsMoreOperationsThanAnyBoundIsFound() {
    List<Scope> bounded = SPEC.scopes().stream().filter(scope -> !scope.isUnbounded()).toList();
    int most = bounded.stream().mapToInt(Scope::operations).max().orElseThrow();
    String longest =
        bounded.stream()
            .filter(scope -> scope.operations() == most)
            .map(Scope::name)
            .collect(joining(","));
    String review = "review " + proposal(folder, "ThirdDrop", THIRD_DROP) + " --scope ";

    assertThat(most).isLessThan(6);
    assertVerdict(epochal(folder, review + longest), 3, "NO VERDICT");
    assertWorse(epochal(folder, review + "unbounded-boundary --first"), "for the careful client");
  }

  @Test
  void theBugAtTheBoundaryIsFound() {
    assertFound("no-epoch-boundary", SPEC.scope("unbounded-boundary"), "lacks-table");
  }

  /** A pickup in three holds multiplies the states, so this has one operation outstanding. */
  @Test
  @Tag("long")
  void theRaceInsideAPickupIsFound() {
    assertFound(
        "prune-before-record", SPEC.scope("unbounded-races").with("MaxOps", 1), "stale-entry");
  }

  @ParameterizedTest
  @CsvSource({
    "step-up-by-checkpoint-epoch, unbounded-window, entry-lost",
    "no-checkpoint-floor, unbounded-races, stale-entry"
  })
  @Tag("long")
  void theOtherTicketsBugsAreFound(String rules, String scope, String kind) {
    assertFound(rules, SPEC.scope(scope), kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "NodeExt == [at |-> None]   StepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.ext.at = Max(@, n.stableEpoch)]"
            + " ; keeps a number in the added field ext.at",
        "SkipsCheckpoint(n) == Old!SkipsCheckpoint(n) /\\ \\A t \\in Names(n) : HasPart(n, t) => Cardinality(Part(n, t).saved) < 9"
            + " ; counts rows"
      })
  void aProposalThatDefeatsTheArgumentGetsTheBoundedScopesAlone(String body, String why) {
    String review = "review " + proposal(folder, "Odd", body) + " --scope unbounded-rows";

    assertThat(epochal(folder, review + ",rows-adopted").out().replaceAll("\\s+", " "))
        .contains("The unbounded scopes are left out, since odd " + why)
        .doesNotContain("histories of any length");
    assertThat(epochal(folder, review).exit()).isEqualTo(3);
  }

  /** Four flags that decide nothing make up to sixteen states of each. */
  @Test
  void aScopeThatAProposalMultipliesIsGivenUpAndNothingUnboundedIsClaimed() {
    String flags =
        """
        NodeExt == [a |-> FALSE, b |-> FALSE, c |-> FALSE, d |-> FALSE]
        CreateEffect(n, call) == [Old!CreateEffect(n, call) EXCEPT !.ext.a = ~@]
        StepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.ext.b = ~@]
        SetEffect(n, call) == [Old!SetEffect(n, call) EXCEPT !.ext.c = ~@]
        BeginEffect(n) == [Old!BeginEffect(n) EXCEPT !.ext.d = ~@]
        SkipsCheckpoint(n) ==
            Old!SkipsCheckpoint(n) /\\ {n.ext.a, n.ext.b, n.ext.c, n.ext.d} # {}""";
    Scope large = SPEC.scope("unbounded-boundary");
    // It is searched to its end, and would bear a claim if nothing had been given up.
    Scope small = large.with("MaxOps", 0).as("unbounded-small", Scope.Tier.QUICK);
    ReviewPlan plan = ReviewPlan.of(List.of(large, small, SPEC.scope("failures")), List.of());
    Judge changed = judge(proposal(folder, "Flags", flags).toString());

    Review review = new Review(EXPLORER, judge("current"), changed, plan.thorough(false)).run();

    assertThat(review.scopes.givenUp()).map(Scope::name).containsExactly("unbounded-boundary");
    assertThat(review.scopes.results())
        .map(result -> result.scope().name())
        .containsExactlyInAnyOrder("failures", "unbounded-small");
    assertThat(review.report().toString())
        .contains("Left unfinished at over 3 times the usual number of states: unbounded-boundary")
        .doesNotContain("histories of any length");
  }

  /** So a verdict for one or two names is claimed for no more. */
  @Test
  void oneTableCanDecideWhatBecomesOfAnother() {
    String start =
        "a open leader\na set stable_epoch=1 stable_ts=1\na create t\na publish t epoch=2\n";
    String other = "a create u\na write u ts=2\n";
    String end = "a set stable_epoch=2 stable_ts=2\na checkpoint\nexpect shared has t\n";

    assertThat(ScenarioRun.of(Scenario.parse("", start + end), judge("current"), null).failure())
        .isEmpty();
    assertThat(
            ScenarioRun.of(Scenario.parse("", start + other + end), judge("current"), null)
                .failure())
        .singleElement()
        .asString()
        .contains("stable-rows-unpublished");
  }

  /** It comes back as a scenario with small numbers, which the Java twin follows. */
  private static void assertFound(String rules, Scope scope, String kind) {
    Predicate<Counterexample> isHarm = found -> found.finding().kind().equals(kind);
    Exploration old = EXPLORER.conform(judge(rules), scope).found();
    Counterexample harm = old.findings().stream().filter(isHarm).findFirst().orElseThrow();
    String saved = Story.of(harm, judge(rules)).scenario();

    assertThat(old.mismatch()).isNull();
    assertThat(EXPLORER.conform(judge("current"), scope).found().findings()).noneMatch(isHarm);
    assertThat(saved).containsPattern("epoch=[1-9]\\b").doesNotContainPattern("=\\d\\d");
    assertThat(
            ScenarioRun.of(
                    Scenario.parse(rules, saved),
                    judge(rules),
                    new JavaEngine(Twins.named(rules).orElseThrow()))
                .failure())
        .isEmpty();
  }
}

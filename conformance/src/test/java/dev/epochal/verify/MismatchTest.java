package dev.epochal.verify;

import static dev.epochal.testing.Fixtures.EXPLORER;
import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.explore;
import static dev.epochal.testing.Fixtures.judge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.Guard;
import dev.epochal.engine.Guards;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.Engine;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Mismatch;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Fields;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness notices a wrong engine, and names the field. */
@Tag("slow")
class MismatchTest {
  @Test
  void namesAWrongGuard() {
    Mismatch mismatch =
        mismatch(
            new Rules() {
              @Override
              public Guards checkGuards(State state, String table, long epoch) {
                return Rules.super
                    .checkGuards(state, table, epoch)
                    .before(
                        "not-above-stable",
                        Guard.when("too-low", Outcome.Kind.EINVAL, epoch <= state.stableEpoch()));
              }
            });
    assertThat(mismatch.differences())
        .containsExactly(new Fields.Difference("guard", "not-above-stable", "too-low"));
  }

  @Test
  void namesAWrongEffect() {
    Mismatch mismatch =
        mismatch(
            new Rules() {
              @Override
              public void stampEffect(State state, Publishing publish) {
                Rules.super.stampEffect(state, publish);
                state.updateStablePart(publish.table(), part -> part.withCreateEpoch(Epochs.NONE));
              }
            });
    assertThat(mismatch.differences())
        .containsExactly(new Fields.Difference("tables[t1].stable.createEpoch", "2", "none"));
    assertThat(mismatch.calls())
        .containsExactly(
            "a open leader", "a set stable_epoch=1", "a create t1", "a publish t1 epoch=2");
  }

  @Test
  void namesACallThatTheSpecRefuses() {
    Mismatch mismatch =
        mismatch(
            new Rules() {
              @Override
              public Guards stampGuards(State state, Publishing publish) {
                return Rules.super.stampGuards(state, publish).without("nothing-to-publish");
              }
            });
    assertThat(mismatch.differences()).contains(new Fields.Difference("outcome", "EINVAL", "ok"));
  }

  @Test
  void reportsAMismatchInTheStreamWithAScenarioThatShowsItAgain() {
    Explorer.Result result =
        EXPLORER.explore(
            judge("current").rules(),
            SPEC.scope("two-leaders"),
            "step-up-by-checkpoint-epoch",
            RuleSet.MEMOIZED);
    ConformanceCheck check = new ConformanceCheck(judge("current"), List.of(result), false);
    assertThat(check.problems()).containsExactly("the engine and the spec disagree in 1 scope");

    Scenario saved = Scenario.parse("saved", check.sections().get(0).stories().get(0).scenario());
    Engine wrong = new JavaEngine(Twins.named("step-up-by-checkpoint-epoch").orElseThrow());
    assertThat(ScenarioRun.of(saved, judge("current"), wrong).failure().toString())
        .contains("queue[t1][1].epoch: the spec has 2, the engine has unpublished");
    assertThat(ScenarioRun.of(saved, judge("current"), new JavaEngine(Rules.CURRENT)).failure())
        .isEmpty();
  }

  @Test
  void failsAWholeTierInWhichAGuardNeverFires() {
    Explorer.Result result =
        new Explorer.Result(
            SPEC.scope("window"), explore("current", "window"), Explorer.Origin.CACHED);
    assertThat(new ConformanceCheck(judge("current"), List.of(result), true).problems())
        .contains("guard older-checkpoint never fired")
        .doesNotContain("guard window-create-was-built never fired");
  }

  @ParameterizedTest
  @CsvSource({
    "hardened, legacy-races",
    "hardened, window-rows",
    "hardened, two-leaders",
    "full-epoch-boundary, window",
    "prune-by-reach, races",
    "discard-covered-publish, races",
    "record-before-prune, races",
    "record-before-prune-locked, races"
  })
  @Tag("long")
  void theOtherTwinsConform(String rules, String scope) {
    Exploration found = explore(rules, scope);
    assertThat(found.mismatch()).isNull();
    assertThat(found.replayed()).isPositive();
  }

  private static Mismatch mismatch(Rules wrong) {
    return explore("current", "wild-publish")
        .replayedOn(new JavaEngine(wrong), judge("current"))
        .mismatch();
  }
}

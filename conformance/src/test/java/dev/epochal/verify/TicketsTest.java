package dev.epochal.verify;

import static dev.epochal.testing.Fixtures.explore;
import static dev.epochal.testing.Fixtures.judge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TLC finds each ticket's harm by search alone, and the Java twin goes the same way. */
@Tag("slow")
class TicketsTest {
  @ParameterizedTest
  @CsvSource({
    "failed-pickup-stays-merged, failures, half-done",
    "failed-drop-stays-queued, failures, table-disagrees",
    "failed-checkpoint-carries-on, failures, lacks-table",
    "verify-closes-held-part, handles, lacks-row",
    "sweep-closes-held-part, handles, extra-table",
    "eviction-cleans-held-part, handles, lacks-row",
    "reopen-holds-empty-part, handles, died",
    "sweep-closes-ingest, handles, lacks-row"
  })
  @Tag("long")
  void aBugOfHandlesOrFailuresDoesTheHarmOfItsTicket(String rules, String scope, String kind) {
    assertThat(explore(rules, scope).findings())
        .anyMatch(found -> found.finding().kind().equals(kind));
    assertThat(explore("current", scope).findings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "step-up-by-checkpoint-epoch, window, none, lacks-table, '', ''",
    "no-checkpoint-floor, races, apply-before-adopting, died, stale-entry, not-above-checkpoint",
    "prune-before-record, races, apply-before-adopting, died, stale-entry, not-above-checkpoint",
    "no-epoch-boundary, boundary, right-side-of-boundary, lacks-table, '', window-op-below-boundary"
  })
  void findsTheHarmThatTheCurrentRulesPrevent(
      String rules, String scope, String lapse, String kind, String guard, String refusal) {
    Predicate<Counterexample> isHarm =
        found ->
            List.of(lapse, kind, guard)
                .equals(
                    List.of(
                        found.finding().lapse(), found.finding().kind(), found.finding().guard()));
    Exploration old = explore(rules, scope);
    assertThat(old.mismatch()).isNull();
    Counterexample harm = old.findings().stream().filter(isHarm).findFirst().orElseThrow();

    Scenario saved = Scenario.parse(rules, Story.of(harm, judge(rules)).scenario());
    assertThat(
            ScenarioRun.of(saved, judge(rules), new JavaEngine(Twins.named(rules).orElseThrow()))
                .failure())
        .isEmpty();

    assertThat(explore("current", scope).findings()).noneMatch(isHarm);
    Trace today = judge("current").trace(harm.history(0));
    assertThat(Harm.worst(today.flaws().map(Flaw::harm)))
        .isEqualTo(refusal.isEmpty() ? Harm.NONE : Harm.STOP);
    assertThat(
            today.events().stream()
                .map(event -> event.observed().guard())
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(""))
        .isEqualTo(refusal);
  }

  @Test
  void aPublishFallsInsideAPickupOnlyUnderTheOldLocks() {
    assertThat(explore("prune-before-record", "races").situations())
        .contains("publish-inside-pickup");
    assertThat(explore("current", "races").situations()).doesNotContain("publish-inside-pickup");
  }
}

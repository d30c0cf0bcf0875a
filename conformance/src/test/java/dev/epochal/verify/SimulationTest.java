package dev.epochal.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Pins;
import dev.epochal.search.SimulatedClient;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final Spec SPEC = Spec.shipped();
  private static final Judge JUDGE = new Judge(RuleSet.current(SPEC));
  private static final Scope EPOCH_MODE = SimulatedClient.careful(JUDGE, Mode.EPOCH);
  private static final Bounds BOUNDS = new Bounds(1, 3, 100, 4, 2);

  @Test
  void aSeedGivesTheSameBehaviourEachTimeAndTheJudgeFindsItCareful() {
    SimulatedClient client = new SimulatedClient(JUDGE, EPOCH_MODE);
    History other = behave(client, 2);
    History history = behave(client, 1);

    assertThat(history).isNotEqualTo(other);
    assertThat(behave(new SimulatedClient(JUDGE, EPOCH_MODE), 1)).isEqualTo(history);
    assertThat(JUDGE.trace(history).events())
        .hasSize(100)
        .allMatch(event -> event.breaches().isEmpty());
  }

  @Test
  void theEngineAgreesWithTheSpec() {
    Report report = simulate(JUDGE, Rules.CURRENT);

    assertThat(report.status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(report.verdict()).contains("300 calls", "the engine agrees");
  }

  @Test
  void aWrongEngineIsFoundAndItsHistoryIsShrunk() {
    Rules skipsAll =
        new Rules() {
          @Override
          public boolean skipsCheckpoint(State state) {
            return true;
          }
        };
    Report report = simulate(JUDGE, skipsAll);

    assertThat(report.status()).isEqualTo(Status.FOUND);
    assertNoStepCanGo(
        stories(report).get(0),
        JUDGE,
        trace -> {
          JavaEngine engine = new JavaEngine(skipsAll);
          return trace.events().stream()
              .anyMatch(
                  event -> !event.observed().agreesWith(engine.apply(event.move(), event.id())));
        });
  }

  @Test
  void aNewFindingIsShrunkAndStaysTheCarefulClients() {
    Judge judge = new Judge(RuleSet.of(SPEC, List.of("follower-queues-nothing")));
    Report report =
        Simulation.run(judge, null, List.of(EPOCH_MODE), new Bounds(1, 6, 60, 2, 2), line -> {});

    assertThat(report.status()).isEqualTo(Status.FOUND);
    Story story = stories(report).get(0);
    String kind = story.trace().flaws().reduce((first, last) -> last).orElseThrow().kind();
    assertNoStepCanGo(
        story,
        judge,
        trace ->
            trace.events().stream().allMatch(event -> event.breaches().isEmpty())
                && trace.flaws().anyMatch(flaw -> flaw.kind().equals(kind)));
  }

  @Test
  void refusesWhatItCannotSimulate() {
    assertThatThrownBy(() -> new Bounds(1, 1, 0, 1, 1))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("--length");
    assertThatThrownBy(() -> new SimulatedClient(JUDGE, SPEC.scope("wild-set")))
        .isInstanceOf(BadInput.class);
  }

  @Test
  void behavioursDifferInShapeAndMostAreNarrow() {
    List<Behaviour.Size> drawn =
        new Random(1)
            .longs(200)
            .mapToObj(seed -> Behaviour.draw(seed, new Behaviour.Size(3, 8), 60, false).size())
            .toList();

    assertThat(drawn.stream().map(Behaviour.Size::nodes)).contains(1, 2, 3);
    assertThat(drawn.stream().map(Behaviour.Size::tables)).contains(1, 2, 3, 8);
    assertThat(drawn.stream().filter(size -> size.tables() <= 2)).hasSizeGreaterThan(120);
  }

  @Test
  void aHoleThatIsPinnedForMixedModesIsNewInEpochMode() {
    Counterexample mixed =
        Pins.histories(SPEC)
            .filter(
                known -> known.mode() == Mode.MIXED && known.finding().kind().equals("lacks-table"))
            .findFirst()
            .orElseThrow();
    Comparison withCurrent = Comparison.withCurrentRules(JUDGE);

    assertThat(withCurrent.isPinned(mixed)).isTrue();
    assertThat(
            withCurrent.isPinned(
                new Counterexample("", Mode.EPOCH, mixed.finding(), mixed.witnesses(), -1)))
        .isFalse();
  }

  @Test
  void aPinnedHoleIsNewIfOnlyTheProposalHasItsCause() {
    Judge judge = new Judge(RuleSet.of(SPEC, List.of("step-down-clears-queue")));
    Counterexample mixed =
        Pins.histories(SPEC)
            .filter(
                known -> known.mode() == Mode.MIXED && known.finding().kind().equals("lacks-table"))
            .findFirst()
            .orElseThrow();
    List<String> calls =
        List.of(
            "a open leader",
            "a set stable_epoch=1",
            "a create t",
            "a publish t epoch=2",
            "a step_down",
            "a step_up",
            "a set stable_epoch=2",
            "a checkpoint");
    Counterexample other = new Counterexample("", Mode.MIXED, mixed.finding(), List.of(calls), -1);

    assertThat(judge.trace(other.history(0)).flaws().map(Flaw::kind)).contains("lacks-table");
    assertThat(Comparison.withCurrentRules(judge).isPinned(other)).isFalse();
  }

  private static History behave(SimulatedClient client, long seed) {
    Behaviour behaviour = Behaviour.draw(seed, new Behaviour.Size(2, 4), 100, false);
    return client.start(behaviour.size()).wander(behaviour).trace().history();
  }

  private static void assertNoStepCanGo(Story story, Judge judge, Predicate<Trace> fails) {
    List<Move> moves = story.trace().history().moves();
    assertThat(story.trace()).matches(fails);
    for (int i = 0; i < moves.size(); i++) {
      List<Move> rest = new ArrayList<>(moves);
      rest.remove(i);
      assertThat(judge.trace(new History(rest, Mode.EPOCH))).matches(fails.negate());
    }
  }

  private static Report simulate(Judge judge, Rules rules) {
    return Simulation.run(judge, new JavaEngine(rules), List.of(EPOCH_MODE), BOUNDS, line -> {});
  }

  private static List<Story> stories(Report report) {
    return report.sections().stream().flatMap(section -> section.stories().stream()).toList();
  }
}

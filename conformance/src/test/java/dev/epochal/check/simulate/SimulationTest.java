package dev.epochal.check.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final Spec SPEC = Spec.shipped();
  private static final Judge JUDGE = new Judge(RuleSet.current(SPEC));
  private static final Scope EPOCH_MODE = Bounds.usualClients(SPEC).get(0);
  private static final Bounds BOUNDS = new Bounds(1, 3, 100, 4, 2);

  @Test
  void aSeedGivesTheSameBehaviourEachTimeAndTheJudgeFindsItCareful() {
    Scope scope = BOUNDS.widen(EPOCH_MODE);
    Client client = new Client(JUDGE, scope);
    History other = client.behave(new Random(2), 100).history();
    History history = client.behave(new Random(1), 100).history();

    assertThat(history).isNotEqualTo(other);
    assertThat(new Client(JUDGE, scope).behave(new Random(1), 100).history()).isEqualTo(history);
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
        Simulation.run(judge, null, List.of(EPOCH_MODE), new Bounds(1, 1, 100, 4, 2), line -> {});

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
    assertThatThrownBy(() -> BOUNDS.widen(SPEC.scope("wild-set"))).isInstanceOf(BadInput.class);
  }

  private static void assertNoStepCanGo(Story story, Judge judge, Predicate<Trace> fails) {
    List<Move> moves = story.trace().history().moves();
    assertThat(story.trace()).matches(fails);
    for (int i = 0; i < moves.size(); i++) {
      List<Move> rest = new ArrayList<>(moves);
      rest.remove(i);
      assertThat(judge.trace(new History(rest, true))).matches(fails.negate());
    }
  }

  private static Report simulate(Judge judge, Rules rules) {
    return Simulation.run(judge, new JavaEngine(rules), List.of(EPOCH_MODE), BOUNDS, line -> {});
  }

  private static List<Story> stories(Report report) {
    return report.sections().stream().flatMap(section -> section.stories().stream()).toList();
  }
}

package dev.epochal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Scope;
import dev.epochal.testing.Fixtures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WalkTest {
  private static final String START = "a open leader;a set stable_epoch=1 stable_ts=1;a create t1;";

  @Test
  void aCalmClientGoesOnFromTheHighestNumbersThatWereUsed() {
    Judge current = Fixtures.judge("current");

    assertThat(owedAfter(current, START + "a publish t1 epoch=9")).isEmpty();
    assertThat(owedAfter(current, START + "a publish t1 epoch=2;a write t1 ts=9")).isEmpty();
  }

  @Test
  void aQueueThatCannotDrainIsAStall() {
    assertThat(owedAfter(Fixtures.judge("drop-keeps-unpublished-create"), START + "a drop t1"))
        .containsExactly("never-drains");
  }

  @Test
  void aRowAtADroppedRowsTimestampWouldStallTheNextLeader() {
    Judge current = Fixtures.judge("current");
    List<Move> history =
        moves(
            "a open leader;a set step_down_ts=1;a create t1;a write t1 ts=4;a drop t1;a create t1;"
                + "a write t1 ts=4;a close;a open leader;a set stable_ts=3;a create t1;"
                + "a write t1 ts=4;a checkpoint");

    assertThat(
            new Design(current, List.of("commit-in-range"))
                .client(Mode.LEGACY)
                .stallsAfter(history))
        .contains("never-drops");
    assertThat(current.tryOut(new History(history, Mode.LEGACY)).breaches())
        .containsExactly("commit-in-range");
  }

  /** Without the feature leftover, only a leader's drop may abort a create. */
  @Test
  void aWalkMakesNoCallThatTheClientOfTlcWouldNot() {
    Judge current = Fixtures.judge("current");
    Scope every = SimulatedClient.careful(current, Mode.EPOCH);
    List<Move> aborts = moves(START + "a step_down");
    Behaviour.Size size = new Behaviour.Size(1, 1);

    assertThat(new SimulatedClient(current, every).after(aborts, size)).isPresent();
    assertThat(
            new SimulatedClient(current, every.with("Features", List.of("demotion", "abort")))
                .after(aborts, size))
        .isEmpty();
  }

  private static List<Move> moves(String calls) {
    return Stream.of(calls.split(";", -1)).map(CallSyntax::parse).toList();
  }

  private static List<String> owedAfter(Judge judge, String calls) {
    SimulatedClient client = new Design(judge, List.of()).client(Mode.EPOCH);
    return client.after(moves(calls), new Behaviour.Size(1, 1)).orElseThrow().calmDown();
  }
}

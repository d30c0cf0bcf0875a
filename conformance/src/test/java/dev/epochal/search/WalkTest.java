package dev.epochal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.testing.Fixtures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WalkTest {
  private static final String START = "a open leader;a set stable_epoch=1 stable_ts=1;a create t1;";

  @Test
  void aClientThatCannotReachItsOwnNumbersHasNotStalled() {
    Judge current = Fixtures.judge("current");

    assertThat(owedAfter(current, START + "a publish t1 epoch=9")).isEmpty();
    assertThat(owedAfter(current, START + "a publish t1 epoch=2;a write t1 ts=9")).isEmpty();
  }

  @Test
  void aQueueThatCannotDrainIsAStall() {
    assertThat(owedAfter(Fixtures.judge("drop-keeps-unpublished-create"), START + "a drop t1"))
        .containsExactly("never-drains");
  }

  private static List<String> owedAfter(Judge judge, String calls) {
    List<Move> moves = Stream.of(calls.split(";", -1)).map(CallSyntax::parse).toList();
    Walk walk =
        new SimulatedClient(judge, SimulatedClient.carefulClient(Fixtures.SPEC, Mode.EPOCH), 1, 1)
            .start(CallWeights.justFor(moves, 1));
    assertThat(walk.follow(moves)).isTrue();
    return walk.settle();
  }
}

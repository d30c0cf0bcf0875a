package dev.epochal.engines;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Signature;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.support.TextFile;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallOptionsTest {
  private static final Scope SCOPE = SPEC.scope("no-wait").on("MCLiveness", "");
  private static final Numbering NUMBERS = Numbering.of(SCOPE);
  private static final Encoder ENCODER = new Encoder(NUMBERS);

  @Test
  void theSpecGivesEveryCallTheNameThatTheHarnessDoes() {
    Evaluator spec = RuleSet.current(SPEC).evaluator(SCOPE);

    for (Signature signature : Calls.ALL) {
      Move move = new Move("a", signature.call(() -> "t1", argument -> OptionalLong.of(1)));

      assertThat(spec.call("NameOfCall", ENCODER.call(move, 1)).asString())
          .isEqualTo(signature.name());
    }
  }

  @Test
  void aProcedureSeesTheWholeNameOfACalmCall(@TempDir Path folder) {
    Path procedure = folder.resolve("OnlyDrops.tla");
    TextFile.write(
        procedure,
        """
        ---- MODULE OnlyDrops ----
        EXTENDS Log
        MakesWhenCalm(w, everyone, call, usual) == call.op = "drop_no_wait" /\\ IsDrop(call)
        ====
        """);
    Evaluator spec =
        RuleSet.current(SPEC).following(List.of(procedure.toString())).evaluator(SCOPE);
    TlaValue world = spec.call("FirstWorld");
    for (String line :
        List.of("a open leader", "a set stable_epoch=1 stable_ts=1", "a create t1")) {
      Move move = CallSyntax.parse(line);
      world = spec.call("Judge", world, 1, ENCODER.call(move, 0), List.of()).field("world");
    }

    assertThat(spec.call("CalmMoves", world).elements())
        .map(move -> new Decoder(NUMBERS).call(move.elements().get(1)))
        .containsExactly(Call.dropNoWait("t1"));
  }

  @Test
  void anEngineThatDoesNotSayKnowsTheCallsThatTheManualListsFirst() {
    Engine engine =
        (move, id) -> {
          throw new UnsupportedOperationException();
        };

    assertThat(Stream.of(Op.values()).filter(engine::knows))
        .hasSize(18)
        .contains(Op.DROP, Op.PICKUP_NEXT, Op.STEP_DOWN)
        .doesNotContain(Op.DROP_NO_WAIT, Op.VERIFY);
  }
}

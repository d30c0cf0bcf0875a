package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each condition is true in TLA+, and false or an error in the bundled TLC when left to itself. */
class TlcFaultsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SubSeq([[i \\in 1 .. 3 |-> 0] EXCEPT ![2] = 7], 2, 2)[1] = 7",
        "Append([[i \\in DOMAIN n.queue |-> 0] EXCEPT ![1] = 7], 0)[1] = 7",
        "LET f[i \\in 1 .. 2] == IF i = 1 THEN 0 ELSE f[i - 1] IN Tail([f EXCEPT ![2] = 7]) = <<7>>",
        "LET f == [[i \\in 1 .. 2 |-> <<0>>] EXCEPT ![1][1] = 7] IN <<DOMAIN f, f = f, Head(f)>>[3] = <<7>>"
      })
  void anUpdatedFunctionKeepsItsUpdate(String condition) {
    assertThat(holds(condition)).isTrue();
  }

  @Test
  void aFunctionThatIsUndefinedElsewhereStillApplies() {
    assertThat(holds("[i \\in 1 .. 2 |-> <<7>>[i]][1] = 7 /\\ [i \\in Nat |-> i][3] = 3")).isTrue();
  }

  private boolean holds(String condition) {
    Path file =
        proposal(
            folder,
            "Probe",
            "CreateGuards(n, call) == <<Guard(\"holds\", " + condition + ", \"EINVAL\")>>");
    Judge judge = new Judge(RuleSet.of(SPEC, List.of(file.toString())));
    return judge
        .trace(Scenario.parse("", "a open leader\na create t").history())
        .events()
        .get(1)
        .observed()
        .guard()
        .equals("holds");
  }
}

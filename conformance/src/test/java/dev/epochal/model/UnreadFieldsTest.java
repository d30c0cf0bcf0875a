package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnreadFieldsTest {
  private static final String COUNTS =
      """
      NodeExt == [ups |-> 0, twice |-> 0]
      StepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.ext.ups = @ + 1, !.ext.twice = 2 * n.ext.ups]
      """;

  @TempDir Path folder;

  @Test
  void aFieldThatOnlyUnreadOnesReadIsKeptConstant() {
    assertThat(asSearched(COUNTS)).doesNotContain("@ + 1", "2 * n.ext.ups");
  }

  @Test
  void aFieldThatARuleReadsIsNotNorOneThatItIsMadeFrom() {
    assertThat(asSearched(COUNTS + "TakesLegacyPath(n) == n.ext.twice > 2"))
        .contains("@ + 1", "2 * n.ext.ups");
    assertThat(asSearched(COUNTS + "TakesLegacyPath(n) == n.ext.ups > 2"))
        .contains("@ + 1")
        .doesNotContain("2 * n.ext.ups");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TakesLegacyPath(n) == LET all == n.ext IN all.twice > 2",
        "TakesLegacyPath(n) == n[\"ext\"][\"twice\"] > 2",
        "TakesLegacyPath(n) == \\E f \\in DOMAIN n : f = \"ext\" /\\ n[f].twice > 2",
        "StepDownEffect(n) == [Old!StepDownEffect(n) EXCEPT !.ext = [@ EXCEPT !.ups = 0]]"
      })
  void anyOtherUseOfExtCountsAsAReadOfEveryField(String use) {
    assertThat(asSearched(COUNTS + use)).contains("@ + 1", "2 * n.ext.ups");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n = [n EXCEPT !.ext.twice = 0]",
        "Cardinality({n, Old!StepDownEffect(n)}) = 1",
        "n \\in {Old!StepDownEffect(n)}",
        "(CHOOSE m \\in {n, Old!StepDownEffect(n)} : TRUE).modified",
        "<<n>> # <<Old!StepDownEffect(n)>>",
        "\\E f \\in DOMAIN n \\ DOMAIN [n EXCEPT !.role = @] : n[f].twice > 2"
      })
  void soDoesAUseOfTheWholeRecordThatHoldsIt(String condition) {
    assertThat(asSearched(COUNTS + "TakesLegacyPath(n) == " + condition))
        .contains("@ + 1", "2 * n.ext.ups");
  }

  @Test
  void aProcedureMayReadAnyField() {
    RuleSet rules = RuleSet.of(SPEC, List.of(proposal(folder, "Counts", COUNTS).toString()));

    assertThat(
            rules.following(List.of("mended-server")).files(SPEC.scope("window")).get("Counts.tla"))
        .contains("@ + 1");
  }

  private String asSearched(String body) {
    return RuleSet.of(SPEC, List.of(proposal(folder, "Counts", body).toString()))
        .files(SPEC.scope("window"))
        .get("Counts.tla");
  }
}

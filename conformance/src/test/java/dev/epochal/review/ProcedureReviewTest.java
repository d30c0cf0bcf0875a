package dev.epochal.review;

import static dev.epochal.review.Verdicts.assertVerdict;
import static dev.epochal.review.Verdicts.assertWorse;
import static dev.epochal.testing.Fixtures.PROJECT;
import static dev.epochal.testing.Fixtures.epochal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code make runbooks} reviews the shipped procedures whole, and with each step left out. */
@Tag("slow")
class ProcedureReviewTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"into-epochs, mixed-alone", "out-of-epochs, mixed-alone", "mended-server, server"})
  void aShippedProcedureLeavesNoHarm(String name, String scope) {
    assertVerdict(review(name + " --scope " + scope), 0, "BETTER");
  }

  @Test
  void aRunbookWithAStepLeftOutIsUnsafeThoughItStillFixesMuch() {
    Ran ran = review("into-epochs --scope mixed --without stop-the-old-leader");

    assertVerdict(ran, 1, "UNSAFE");
    assertThat(ran.out()).contains("epochless-checkpoint", "fixes", "--client into-epochs");
  }

  @Test
  void withFirstItStopsAtTheFirstHarm() {
    Ran ran = review("into-epochs --first --without stop-the-old-leader");

    assertVerdict(ran, 1, "UNSAFE");
    assertThat(ran.out()).contains("It stopped at the first harm", "Left unsearched");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "DroppedObligations == {\"one-leader\"}",
        "OneLeader(everyone) == Cardinality(everyone) < 3"
      })
  void aClientThatKeepsLessIsWorse(String body) {
    assertWorse(review(procedure(body) + " --scope two-leaders"), "silent loss", "b step_up");
  }

  @Test
  void aClientThatGetsNothingDoneIsNotBetter() {
    Path never =
        procedure(
            "AddedObligations(w, everyone, call) == <<Must(\"idle\", \"never checkpoints\", call.op # \"checkpoint\")>>");

    assertThat(review(never + " --scope mixed").verdict())
        .startsWith("NO VERDICT")
        .contains("can no longer checkpoint");
    assertWorse(review(never + " --scope liveness-legacy-rows"), "stall");
  }

  @Test
  void aStallThatGoesRoundIsShownWithItsWholeLoop() {
    Path restless =
        procedure(
            "MakesWhenCalm(w, everyone, call, usual) == usual \\/ call.op = \"step_down\"\n"
                + "IsDone(w) == FALSE");
    String said = review(restless + " --scope liveness-legacy").out();

    assertThat(StringUtils.substringBetween(said, "repeat for ever", "Replay"))
        .contains("step_down", "step_up");
  }

  @Test
  void anAddedObligationJudgesAScenario() {
    Path file = PROJECT.resolve("spec/findings/server-table-built-twice.scenario");

    assertThat(epochal(folder, "run --explain " + file).out())
        .doesNotContain("breaks the obligation");
    assertThat(epochal(folder, "run --explain --client mended-server " + file).out())
        .contains("breaks the obligation restart-if-holding: the client restarts a former leader");
  }

  @Test
  void theServerIsPromisedTheTableOfEachCatalogRow() {
    Path file = folder.resolve("late.scenario");
    TextFile.write(
        file,
        """
        a open leader
        a set stable_epoch=1 stable_ts=1
        a create t
        a publish t epoch=5
        a set stable_ts=5
        a checkpoint
        """);

    assertThat(epochal(folder, "run --client server " + file).out())
        .contains("has the catalog row of t, and not the table");
    assertThat(epochal(folder, "run " + file).out()).doesNotContain("catalog");
  }

  @Test
  void aReviewOfRulesAnswersForTheServerFirst() {
    Ran ran = epochal(folder, "review failed-pickup-stays-merged --scope failures,server");

    assertWorse(ran, "For the server: ", "For the careful client: a silent loss");
    assertThat(
            epochal(folder, "review step-down-clears-queue --client server --scope server")
                .verdict())
        .contains("for the server");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "DroppedObligations == {\"one-leeder\"}; Did you mean one-leader",
        "MakesSafe == {\"mixd\"}; Did you mean mixed",
        "OneLeadr(everyone) == TRUE; Did you mean OneLeader",
        "Breaches(w, everyone, made) == {}; Breaches is not a rule",
        "IsDone(w) == w.node.stabelEpoch # None; stableEpoch",
        "AddedObligations(w, everyone, call) == <<Must(\"one-leader\", \"\", TRUE)>>; is taken"
      })
  void aSlipIsAnErrorWithItsLine(String body, String says) {
    Ran ran = review(procedure(body) + " --scope mixed");

    assertThat(ran.err()).contains("Mine.tla:3", says);
    assertThat(ran.exit()).isEqualTo(2);
  }

  private Path procedure(String body) {
    Path file = folder.resolve("Mine.tla");
    TextFile.write(file, "---- MODULE Mine ----\nEXTENDS Log\n" + body + "\n====\n");
    return file;
  }

  private Ran review(String arguments) {
    return epochal(folder, "review --client " + arguments);
  }
}

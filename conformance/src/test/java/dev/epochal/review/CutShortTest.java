package dev.epochal.review;

import static dev.epochal.review.Verdicts.assertVerdict;
import static dev.epochal.review.Verdicts.assertWorse;
import static dev.epochal.testing.Fixtures.EXPLORER;
import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.judge;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.cli.Epochal;
import dev.epochal.history.Mode;
import dev.epochal.support.Scratch;
import dev.epochal.testing.Fixtures.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A review that cannot finish keeps the harm that it found, or gives no verdict. */
@Tag("slow")
class CutShortTest {
  private static final String TICKET = "step-up-by-checkpoint-epoch";

  @TempDir Path folder;

  @Test
  void aHarmOutlivesATimeOutAndAFolderThatCannotBeWritten() throws IOException {
    Files.writeString(folder.resolve("out"), "not a folder");
    Ran ran = review(TICKET + " --no-cache --timeout 1");

    assertWorse(ran, "No history was saved", "not finished after", "Left unsearched", " step_up ");
  }

  @Test
  @Tag("long")
  void afterAHarmAScopeThatTheProposalMultipliesIsGivenUp() {
    ReviewPlan plan =
        ReviewPlan.of(List.of(SPEC.scope("leftover")), List.of())
            .goingBeyond(Set.of(Mode.EPOCH))
            .thorough(false);

    Review review =
        new Review(EXPLORER, judge("current"), judge("follower-queues-nothing"), plan).run();

    assertThat(review.scopes.givenUp()).isEqualTo(plan.scopes());
    assertThat(review.report().verdict()).startsWith("WORSE");
  }

  @Test
  void withNothingFoundATimeOutLeavesNoVerdict() {
    Ran ran = review(proposal(folder, "Nothing", "") + " --scope legacy --no-cache --timeout 1");

    assertThat(ran.err()).contains("no verdict");
    assertThat(ran.exit()).isEqualTo(3);
  }

  @Test
  void aHarmOutlivesAnInterrupt() throws Exception {
    Ran ran = interrupted("review", TICKET);

    assertWorse(ran, "Left unsearched", " step_up ");
  }

  @ParameterizedTest
  @CsvSource({"review current, Left unsearched", "check, to its end"})
  void withNothingFoundAnInterruptSaysWhatWasSearched(String command, String says)
      throws Exception {
    Ran ran = interrupted((command + " --scope legacy").split(" ", -1));

    assertVerdict(ran, 3, "NO VERDICT");
    assertThat(ran.out()).contains("interrupted", "Searched", says);
  }

  @Test
  @Tag("long")
  void anAddedFieldThatGrowsIsNamedUnlessNoRuleReadsIt() {
    String counts =
        "NodeExt == [ups |-> 0]\nStepUpEffect(n, call) == [Old!StepUpEffect(n, call) EXCEPT !.ext.ups = @ + 1]\n";
    Ran unread = review(proposal(folder, "Unread", counts) + " --scope mixed-rows");
    Ran read =
        review(
            proposal(
                    folder,
                    "Read",
                    counts
                        + "CreateGuards(n, call) == <<Guard(\"odd\", n.ext.ups < 0, \"EINVAL\")>>")
                + " --scope mixed-rows");

    assertThat(unread.verdict()).startsWith("NO CHANGE");
    assertThat(read.err()).contains("ext.ups grows without bound");
    assertThat(read.exit()).isEqualTo(3);
  }

  /** The known histories have been replayed by the time that a search starts. */
  private Ran interrupted(String... arguments) throws Exception {
    try (Scratch scratch = Scratch.open()) {
      Path said = scratch.folder().resolve("said");
      Path progress = scratch.folder().resolve("progress");
      Process command =
          scratch.start(
              scratch
                  .java(
                      List.of("-XX:TieredStopAtLevel=1"),
                      Epochal.class,
                      ArrayUtils.addAll(arguments, "--no-cache", "--out", folder.toString()))
                  .redirectOutput(said.toFile())
                  .redirectError(progress.toFile()));
      while (command.children().findAny().isEmpty()
          && !command.waitFor(100, TimeUnit.MILLISECONDS)) {
        assertThat(said).isEmptyFile();
      }
      command.destroy();
      return new Ran(command.waitFor(), Files.readString(said), Files.readString(progress));
    }
  }

  private Ran review(String arguments) {
    return epochal(folder, "review " + arguments);
  }
}

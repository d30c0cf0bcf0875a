package dev.epochal;

import static dev.epochal.testing.Fixtures.PROJECT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The review step of the sample workflow, in a repository of its own. */
@Tag("slow")
class WorkflowTest {
  private static final String WORKFLOW =
      TextFile.read(PROJECT.resolve("docs/review-proposals.yml"));

  /** The stand-in for the command fails on the proposal Outer alone. */
  private static final String FIRST_COMMIT =
      """
      epochal() { echo "reviewed ${*: -1}"; [[ ${*: -1} != *Outer.tla ]]; }
      commit() { git add . && git -c user.name=a -c user.email=a@example.com commit -qm change; }
      GITHUB_STEP_SUMMARY=summary PROPOSALS=proposals
      trap '[ ! -f summary ] || cat summary' EXIT
      git init -q && mkdir proposals
      echo > proposals/Inner.tla && echo INSTANCE Inner > proposals/Outer.tla && commit
      """;

  private static final String ADDS_ONE = "echo > proposals/New.tla && commit\n";

  @TempDir Path folder;

  @Test
  void itPassesWhenEachReviewDoes() throws Exception {
    Ran ran = review(ADDS_ONE);

    assertThat(ran.out()).containsOnlyOnce("reviewed").contains("New.tla");
    assertThat(ran.exit()).isZero();
  }

  @Test
  void itFailsWithAProposalThatBuildsOnAChangedOne() throws Exception {
    Ran ran = review("echo more > proposals/Inner.tla && commit\n");

    assertThat(ran.out()).contains("reviewed proposals/Inner.tla", "reviewed proposals/Outer.tla");
    assertThat(ran.exit()).isOne();
  }

  @Test
  void itFailsWhenTheFolderIsWrong() throws Exception {
    Ran ran = review(ADDS_ONE + "PROPOSALS=elsewhere\n");

    assertThat(ran.out()).contains("Nothing was reviewed");
    assertThat(ran.exit()).isEqualTo(3);
  }

  @Test
  void itFailsWhenGitCannotSayWhatChanged() throws Exception {
    Ran ran = review("");

    assertThat(ran.out()).contains("HEAD^").doesNotContain("reviewed");
    assertThat(ran.exit()).isNotZero();
  }

  @Test
  void itHasATimeLimit() {
    assertThat(WORKFLOW).contains("\n    timeout-minutes: ");
  }

  /** With the options that GitHub gives to bash. */
  private Ran review(String before) throws Exception {
    String step = StringUtils.substringBetween(WORKFLOW, "shell: bash\n        run: |\n", "\n\n");
    ProcessBuilder command =
        new ProcessBuilder("bash", "-eo", "pipefail", "-c", FIRST_COMMIT + before + step)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    // Inside a git hook these would point at the project's own repository.
    command.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    command.environment().put("TMPDIR", folder.toString());
    Process bash = command.start();
    String said = new String(bash.getInputStream().readAllBytes(), UTF_8);
    return new Ran(bash.waitFor(), said, "");
  }
}

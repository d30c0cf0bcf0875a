package dev.epochal.review;

import static dev.epochal.review.Verdicts.assertVerdict;
import static dev.epochal.review.Verdicts.assertWorse;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.cli.Epochal;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures.Ran;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A review that is run again sees every edit that was made in between. */
@Tag("slow")
class RepeatedReviewTest {
  private static final String SAME = "SkipsCheckpoint(n) == Old!SkipsCheckpoint(n)";
  private static final String NEVER = "SkipsCheckpoint(n) == TRUE";

  @TempDir Path folder;

  @Test
  void aHarmThatCannotBeSavedIsStillReported() throws IOException {
    String review = review(proposal(folder, "Idea", NEVER));
    Path out = Files.writeString(folder.resolve("out"), "not a folder");
    assertWorse(epochal(folder, review), "No history was saved");

    Files.delete(out);
    Ran saved = epochal(folder, review);
    assertWorse(saved, "Replay:");
    assertThat(saved.err()).contains("harm confirmed");
    assertThat(out).isNotEmptyDirectory();
  }

  @Test
  void anEditOfAModuleThatItBuildsOnMakesItAnew() {
    proposal(folder, "Inner", SAME);
    String review = review(proposal(folder, "Outer", "LOCAL Base == INSTANCE Inner"));
    assertVerdict(epochal(folder, review), 0, "NO CHANGE");

    proposal(folder, "Inner", NEVER);
    assertVerdict(epochal(folder, review), 1, "WORSE");
  }

  @Test
  @Timeout(300)
  void aWatchReviewsEachSaveAndOutlivesAMistake() throws InterruptedException {
    Path file = proposal(folder, "Idea", SAME);
    StringWriter said = new StringWriter();
    PrintWriter both = new PrintWriter(said, true);
    String[] words = (review(file) + " --watch --out " + folder.resolve("out")).split(" ", -1);
    Thread watch = new Thread(() -> Epochal.run(both, both, words));
    watch.start();
    try {
      assertThat(round(said, 1, watch)).contains("NO CHANGE");
      TextFile.write(file, "---- MODULE Idea ----\nEXTENDS State\nSkipsCheckpoint(n) ==\n====\n");
      assertThat(round(said, 2, watch)).contains("Idea.tla:").doesNotContain("NO CHANGE");
      proposal(folder, "Idea", NEVER);
      assertThat(round(said, 3, watch)).contains("WORSE");
    } finally {
      watch.interrupt();
      watch.join();
    }
  }

  @Test
  void aWatchNeedsAFile() {
    Ran ran = epochal(folder, "review hardened --watch");

    assertThat(ran.err()).contains("--watch needs a file");
    assertThat(ran.exit()).isEqualTo(2);
  }

  private static String review(Path file) {
    return "review " + file + " --scope rows-adopted";
  }

  /** What that round printed, once it is over. */
  private static String round(StringWriter said, int number, Thread watch)
      throws InterruptedException {
    String end = "waiting for the next save";
    while (StringUtils.countMatches(said.toString(), end) < number) {
      assertThat(watch.isAlive()).as(said.toString()).isTrue();
      Thread.sleep(50);
    }
    return said.toString().split(end, -1)[number - 1];
  }
}

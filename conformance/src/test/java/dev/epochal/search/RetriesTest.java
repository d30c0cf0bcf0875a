package dev.epochal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetriesTest {
  private static final String BOUNDARY = "a set step_down_ts=1 step_down_epoch=2;";
  private static final String ROW = "a write t ts=2;";
  private static final String STAMP = "a publish_finish;";

  @TempDir Path folder;

  /** Put off alone, the boundary would come after a row above it, and be refused. */
  @Test
  void aBlockedCallWaitsAloneOrWithAllThatFollowsIt() {
    Path file = folder.resolve("NoLocks.tla");
    TextFile.write(file, "---- MODULE NoLocks ----\nLocksNeeded(n, call) == {}\n====\n");
    Judge noLocks = new Judge(RuleSet.of(Fixtures.SPEC, List.of(file.toString())));

    assertThat(
            Retries.under(
                Fixtures.judge("current"), noLocks.trace(insideAPublish(BOUNDARY + ROW + STAMP))))
        .containsExactly(
            insideAPublish(ROW + STAMP + BOUNDARY), insideAPublish(STAMP + BOUNDARY + ROW));
  }

  /** A drop that is only put off must not be blamed for a hole that a later drop has anyway. */
  @Test
  void aBusyDropMayAsWellNeverHaveBeenMade() {
    Trace trace = Fixtures.judge("current").trace(insideAPublish(STAMP + ROW + "a drop t;"));

    assertThat(Retries.neverMade(trace)).hasValue(insideAPublish(STAMP + ROW));
  }

  private static History insideAPublish(String calls) {
    String start =
        "a open leader;a set stable_epoch=1 stable_ts=1;a create t;a publish_begin t epoch=2;";
    return Scenario.parse("test", (start + calls).replace(';', '\n')).history();
  }
}

package dev.epochal.maintain.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Call;
import dev.epochal.engine.MemoryStore;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Rules;
import dev.epochal.engine.Step;
import dev.epochal.engine.StoredTable;
import dev.epochal.engines.Judge;
import dev.epochal.incident.Validation;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StressTest {
  private static final Judge CURRENT = new Judge(RuleSet.current(Spec.shipped()));

  @TempDir Path folder;

  @Test
  void theEngineSurvivesAFewKills() {
    Report report = new Stress(CURRENT, 1, folder).run(4, progress -> {});

    assertThat(report.status()).as("%s", report).isEqualTo(Status.NOTHING_NEW);
    assertThat(report.verdict()).contains("the Java engine", "4 kills");
  }

  @Test
  void findsTheTableThatTheOldStepUpLoses() {
    Judge old = new Judge(RuleSet.of(Spec.shipped(), List.of("step-up-by-checkpoint-epoch")));

    Report report = new Stress(old, 7, folder).run(200, progress -> {});

    assertThat(report.status()).isEqualTo(Status.FOUND);
    assertThat(report.sections().get(0).notes())
        .anyMatch(note -> note.matches(".*table .* is lost.*"));
    assertThat(folder.resolve("stress-7.jsonl")).isNotEmptyFile();
  }

  @Test
  void mendsARecordingThatAKillLeftBehindTheFolder() throws IOException {
    Path file = folder.resolve("recording.jsonl");
    MemoryStore store = new MemoryStore();
    try (Recording recording = new Recording(file)) {
      Replica leader = new Replica("a", store, Rules.CURRENT, recording);
      leader.catchUp();
      leader.stepUp();
      leader.work("t", new Random(1));
      leader.raise(recording.log.stableLimit());
      leader.node.checkpoint();
    }
    String whole = Files.readString(file);
    Files.writeString(file, whole.substring(0, whole.length() - 10));

    try (Recording recording = new Recording(file)) {
      assertThat(recording.completeAfterKill(store.newest())).isTrue();
      new Replica("b", store, Rules.CURRENT, recording).catchUp();
    }

    assertThat(Files.readString(file)).startsWith(whole);
    assertThat(new Validation(CURRENT).run(List.of(file), false).status())
        .isEqualTo(Status.NOTHING_NEW);
  }

  @Test
  void aRecoveryNoticesALostRowAndAStrayTable() throws IOException {
    MemoryStore store = new MemoryStore();
    StoredTable empty = new StoredTable(1, Set.of());
    store.append(ClientLog.ts(3), ClientLog.epoch(3), Map.of("t", empty, "stray", empty));
    try (Recording recording = new Recording(folder.resolve("recording.jsonl"))) {
      for (Call call : List.of(Call.create("t"), Call.write("t", ClientLog.ts(3)))) {
        recording.add("a", new Step(call, Outcome.OK, List.of(), null, null), true);
      }

      assertThatThrownBy(() -> new Replica("b", store, Rules.CURRENT, recording))
          .hasMessageContainingAll("t has the rows {}", "{30}", "stray should not exist");
    }
  }
}

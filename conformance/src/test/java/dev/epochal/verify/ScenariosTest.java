package dev.epochal.verify;

import static dev.epochal.testing.Fixtures.PROJECT;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.judge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.Catalog;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenariosTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> everyScenarioPassesOnSpecAndEngine() throws IOException {
    return Stream.concat(runs("scenarios").stream(), runs("findings").stream())
        .map(
            run ->
                DynamicTest.dynamicTest(
                    run.scenario().source(), () -> assertThat(run.failure()).isEmpty()));
  }

  @Test
  void everyFindingBreaksAPromiseWithAtMostOneLapse() throws IOException {
    assertThat(runs("findings"))
        .isNotEmpty()
        .allSatisfy(
            run -> {
              assertThat(run.trace().flaws()).as(run.scenario().source()).isNotEmpty();
              assertThat(breaches(run)).as(run.scenario().source()).hasSizeLessThan(2);
            });
  }

  @Test
  void everyFoundObligationHasTheFindingThatCallsForIt() throws IOException {
    List<String> found =
        judge("current").catalog().obligations().values().stream()
            .filter(Catalog.Obligation::found)
            .map(Catalog.Obligation::name)
            .toList();
    assertThat(runs("findings").stream().flatMap(run -> breaches(run).stream())).containsAll(found);
  }

  @Test
  void everyFindingIsInTheManual() throws IOException {
    String manual = TextFile.read(PROJECT.resolve("docs/findings.md"));
    assertThat(runs("findings"))
        .allSatisfy(
            run ->
                assertThat(manual)
                    .contains(Path.of(run.scenario().source()).getFileName().toString()));
  }

  @Test
  void takesAnyNamesAndAnyUnsignedNumbers() {
    Path file =
        write(
            """
        nœud-1 open leader
        nœud-1 set stable_epoch=9223372036854775807 stable_ts=1
        nœud-1 create layered:orders.2026
        nœud-1 publish layered:orders.2026 epoch=18446744073709551615 -> EINVAL reserved-epoch
        nœud-1 publish layered:orders.2026 epoch=9223372036854775808
        nœud-1 write layered:orders.2026 ts=18446744073709551614
        nœud-1 set stable_epoch=18446744073709551614 stable_ts=18446744073709551614
        nœud-1 checkpoint
        expect shared epoch=18446744073709551614
        expect shared rows layered:orders.2026=18446744073709551614
        """);
    Fixtures.Ran ran = epochal(folder, "run " + file);
    assertThat(ran.out()).endsWith("1 passed, 0 failed\n");
    assertThat(ran.exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a drop t2 | expected ok, but the outcome is ENOENT no-such-table",
        "a drop t1 -> error | expected error, but the outcome is ok",
        "a drop t2 -> ENOENT no-stable-part | expected ENOENT no-stable-part",
        "expect shared has t1 | to be present, but it is absent",
        "expect a stable_epoch=3 | to be 3, but it is none",
        "expect shared breaks coverage | expected the call to break coverage"
      })
  void failsAtTheLineWhoseExpectationIsWrong(String line, String message) {
    Path file = write("a open leader\na create t1\n" + line + "\n");
    Fixtures.Ran ran = epochal(folder, "run " + file);
    assertThat(ran.out()).contains(file + ":3: ", message).endsWith("0 passed, 1 failed\n");
    assertThat(ran.exit()).isOne();
  }

  @Test
  void explainsGuardsObligationsAndPromises() {
    String out =
        epochal(
                folder,
                "run --explain "
                    + PROJECT.resolve("spec/findings/boundary-without-an-epoch.scenario"))
            .out();
    assertThat(out)
        .contains(
            "breaks the obligation boundary-has-epoch",
            "violates coverage",
            "panic stale-entry",
            "The checkpoint at epoch 2 lacks t1, which was published at epoch 2.");
  }

  @Test
  void aCheckpointWithNoTimestampOwesNoLaterRow() {
    String calls =
        "a open leader\na create t\na checkpoint\na write t ts=2\nb open follower\nb pickup\n";
    assertThat(judge("current").trace(Scenario.parse("", calls).history()).flaws()).isEmpty();
  }

  private Path write(String text) {
    Path file = folder.resolve("one.scenario");
    TextFile.write(file, text);
    return file;
  }

  private static List<String> breaches(ScenarioRun run) {
    return run.trace().events().stream()
        .flatMap(event -> event.breaches().stream())
        .distinct()
        .toList();
  }

  private static List<ScenarioRun> runs(String kind) throws IOException {
    try (Stream<Path> files = Files.list(PROJECT.resolve("spec").resolve(kind))) {
      return files
          .filter(file -> file.toString().endsWith(".scenario"))
          .sorted()
          .map(
              file ->
                  ScenarioRun.of(
                      Scenario.read(file), judge("current"), new JavaEngine(Rules.CURRENT)))
          .toList();
    }
  }
}

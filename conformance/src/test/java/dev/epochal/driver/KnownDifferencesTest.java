package dev.epochal.driver;

import static dev.epochal.driver.Drivers.epochal;
import static dev.epochal.driver.Drivers.saying;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.driver.Drivers.Ran;
import dev.epochal.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownDifferencesTest {
  private static final String OK = "{\"outcome\":\"ok\",\"node\":{}}";
  private static final String CAUSE = "drop (leader): WT_ROLLBACK in place of ok";
  private static final String ROLLS_BACK =
      saying(
          "{\"protocol\":1,\"calls\":[\"open_leader\",\"create\",\"drop\"],\"fields\":[]}",
          OK,
          OK,
          OK,
          OK.replace("ok", "WT_ROLLBACK"));

  @TempDir Path folder;

  @Test
  void aFileAsAnEditorSavesItReadsAsACleanOne() throws IOException {
    Path file = known("\uFEFF# ours\r\ndrop:  x; after write,step_up \r\n\tOne,\r\n\r\n  two.");
    assertThat(KnownDifferences.read(file).entries())
        .containsExactly(
            new KnownDifferences.Entry("drop: x", List.of("write", "step_up"), "One, two."));
  }

  @ParameterizedTest
  @CsvSource({
    "'drop: x|  why|create: y', ':3: this cause needs its reason'",
    "'  why', ':1: an indented line is a reason'",
    "'#|dorp: x|  why', 'Did you mean drop?'",
    "'drop: x; after stepup|  why', 'Did you mean step_up?'"
  })
  void aBadFileIsRefused(String lines, String message) throws IOException {
    Path file = known(lines.replace('|', '\n'));
    assertThatThrownBy(() -> KnownDifferences.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll(file.toString(), message);
  }

  @Test
  @Tag("slow")
  void anErrorThatTheSpecLacksIsAMismatchWithACause() throws IOException {
    Ran ran = dropUnder("");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.out()).contains("Cause: " + CAUSE);
  }

  @Test
  @Tag("slow")
  void aScenarioThatMeetsAKnownDifferenceNeitherFailsNorPasses() throws IOException {
    assertThat(dropUnder(CAUSE + "; after open_leader, create\n  It is busy.\n").out())
        .contains(":3: skipped at a known difference", "It is busy.", "0 passed, 0 failed");
  }

  @Test
  @Tag("slow")
  void aDifferenceIsKnownOnlyAfterTheCallsThatItNamesInTheirOrder() throws IOException {
    assertThat(dropUnder(CAUSE + "; after create, open_leader\n  Why.\n").status()).isEqualTo(1);
  }

  @Test
  @Tag("slow")
  void conformGoesOnPastAMismatchAndPassesOnceEachCauseIsExplained() throws IOException {
    Ran found = conformUnder("");
    assertThat(found.status()).isEqualTo(1);
    List<String> rows = found.out().lines().filter(line -> line.matches(".* \\d+ calls")).toList();
    assertThat(rows).as(found.out()).isNotEmpty();
    assertThat(rows.get(0)).as("met in several steps").doesNotContain(" 1  ");

    StringBuilder reasons = new StringBuilder();
    rows.forEach(row -> reasons.append(row.strip().split("  ", 2)[0]).append("\n  WT-18112.\n"));
    Ran explained = conformUnder(reasons.toString());
    assertThat(explained.out()).startsWith("PASSED").contains("known difference", "WT-18112.");
    assertThat(explained.status()).isZero();
  }

  private Ran conformUnder(String reasons) throws IOException {
    return epochal(
        "conform",
        "--scope=two-leaders",
        "--budget=2000",
        "--out=" + folder,
        "--known=" + known(reasons),
        "--driver=" + Drivers.shipped("--proposal", Drivers.BUG));
  }

  private Ran dropUnder(String reasons) throws IOException {
    Path scenario =
        Files.writeString(folder.resolve("drop.scenario"), "a open leader\na create t\na drop t\n");
    return epochal("run", "--driver", ROLLS_BACK, "--known=" + known(reasons), scenario.toString());
  }

  private Path known(String text) throws IOException {
    return Files.writeString(folder.resolve("ours.known"), text);
  }
}

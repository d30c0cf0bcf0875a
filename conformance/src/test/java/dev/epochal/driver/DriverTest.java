package dev.epochal.driver;

import static dev.epochal.driver.Drivers.BUG;
import static dev.epochal.driver.Drivers.JUDGE;
import static dev.epochal.driver.Drivers.epochal;
import static dev.epochal.driver.Drivers.saying;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.driver.Drivers.Ran;
import dev.epochal.report.Format;
import dev.epochal.report.JunitXml;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.run.ScenarioCheck;
import dev.epochal.search.Explorer;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol against real processes. */
@Tag("slow")
class DriverTest {
  private static final Duration AMPLE = Duration.ofMinutes(2);
  private static final String SCOPE = "two-leaders";
  private static final String OPENS =
      "{\"protocol\":1,\"calls\":[\"open_follower\"],\"fields\":[\"stableTs\"]}";
  private static final String OK = "{\"outcome\":\"ok\"}";

  @TempDir Path folder;

  @Test
  void theJavaDriverAgreesOnEveryDistinctStep() {
    String smallest = "liveness-legacy";
    String all = Words.number(Drivers.explored(smallest).found().distinctSteps());
    Ran ran = epochal("conform", "--scope", smallest, "--driver", Drivers.shipped());
    assertThat(ran.out())
        .startsWith("PASSED: the driver agrees with the spec on " + all + " of " + all)
        .doesNotContain("Not compared");
    assertThat(ran.status()).isZero();
  }

  @Test
  void aPlantedBugIsFoundAndItsScenarioShowsItAgain() {
    String buggy = Drivers.shipped("--proposal", BUG);
    Ran found = epochal("conform", "--scope", SCOPE, "--driver", buggy, "--out", folder.toString());
    assertThat(found.status()).isEqualTo(1);
    assertThat(found.out()).contains("at the last call: a step_up", "Replay: epochal run --driver");

    Ran again = epochal("run", "--driver", buggy, folder.toString());
    assertThat(again.status()).isEqualTo(1);
    assertThat(found.out()).contains("The mismatches have 2 causes.");
    assertThat(again.out()).contains("the engine has").endsWith("0 passed, 2 failed\n");
  }

  @Test
  void halfDoneCallsAndGivenCheckpointsCrossTheWire() {
    Report report =
        conform(Drivers.shipped(), new Plan.Budget(1000, 1), "wild-locks", "wild-queue");
    assertThat(report.status()).as(Format.TEXT.render(report)).isEqualTo(Status.NOTHING_NEW);
    assertThat(Format.TEXT.render(report)).contains("over the budget of 1,000 calls (seed 1)");
  }

  @Test
  void whatADriverLacksIsReported() {
    Report report = conform(Drivers.java(NarrowDriver.class, ""), new Plan.Budget(500, 1), SCOPE);
    assertThat(report.status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(Format.TEXT.render(report))
        .contains(
            "Not everything was compared.",
            "does not make: drop, given.",
            "does not show: guard, role, stableEpoch",
            "tables.stable.id",
            "whose shortest history has a call that the driver does not make");
  }

  @Test
  void aScenarioThatNeedsAMissingCallIsSkippedAndNeverPasses() throws IOException {
    Path fits = Files.writeString(folder.resolve("fits.scenario"), "a open leader\na create t\n");
    Path drops =
        Files.writeString(folder.resolve("drops.scenario"), "a open leader\na drop t -> ENOENT\n");
    try (Driver driver = new Driver(Drivers.java(NarrowDriver.class, ""), AMPLE)) {
      ScenarioCheck check = new ScenarioCheck(JUDGE, driver);
      assertThat(Format.TEXT.render(check.run(List.of(fits, drops), Optional.empty())))
          .contains("1 scenario skipped", "drops.scenario:2: skipped, since it needs drop")
          .endsWith("1 passed, 0 failed\n");
      assertThat(JunitXml.render(check.run(List.of(fits, drops), Optional.empty()), Duration.ZERO))
          .containsPattern("scenarios\" name=\".*drops.scenario\" time=\"0\">\\s*<skipped");
      assertThat(check.run(List.of(drops), Optional.empty()).status()).isEqualTo(Status.NO_VERDICT);
    }
  }

  @Test
  void aDriverIsGivenOnlyTheArgumentsOfSetThatItNames() throws IOException {
    Path sets =
        Files.writeString(
            folder.resolve("sets.scenario"),
            "a open leader\na set stable_ts=1\na set stable_epoch=1\n");
    String hello = "{\"protocol\":1,\"calls\":[\"open_leader\",\"set.stable_ts\"],\"fields\":[]}";
    assertThat(epochal("run", "--driver", saying(hello), sets.toString()).out())
        .contains("sets.scenario:3: skipped, since it needs set.stable_epoch");
  }

  @Test
  void comparingNothingIsNoPass() {
    String idle = saying("{\"protocol\":1,\"calls\":[\"create\"],\"fields\":[]}");
    assertThat(conform(idle, Plan.Budget.NONE, SCOPE).status()).isEqualTo(Status.NO_VERDICT);
  }

  @Test
  void aDriverThatHangsIsGivenUp() {
    assertThatThrownBy(() -> new Driver("sleep 600", Duration.ofMillis(100)))
        .isInstanceOf(NoVerdict.class)
        .hasMessageContaining("gave no reply in 0.1 s");
  }

  @Test
  void aDriverThatDiesIsQuoted() {
    Ran ran = epochal("conform", "--scope", SCOPE, "--driver", "echo no disk >&2; exit 7");
    assertThat(ran.status()).isEqualTo(3);
    assertThat(ran.err()).contains("the driver ended with status 7", "stderr:  no disk");
  }

  @Test
  void rubbishLeavesNoVerdict() {
    Map.of(
            saying("Starting up..."),
            "expected one JSON object",
            saying("{\"a\":" + "[".repeat(5000)),
            "nesting depth",
            "cat /dev/zero",
            "longer than the limit of 16 MiB",
            saying(OPENS.replace("1", "2")),
            "protocol must be 1",
            saying(OPENS.replace("stableTs", "stableTS")),
            "Did you mean stableTs?",
            saying(OPENS, OPENS),
            "outcome is missing",
            saying(OPENS, OK, "{\"error\":\"no room\"}"),
            "reported an error",
            saying(OPENS, OK, "{\"outcome\":\"fine\"}"),
            "outcome must be ok, EINVAL",
            saying(OPENS, OK, "{\"outcome\":\"ok\",\"node\":{}}"),
            "stableTs is missing",
            saying(OPENS, OK, "{\"outcome\":\"ok\",\"node\":{\"stableTs\":-1}}"),
            "stableTs must be an unsigned")
        .forEach(
            (command, cause) ->
                assertThatThrownBy(() -> conform(command, Plan.Budget.NONE, SCOPE))
                    .isInstanceOf(NoVerdict.class)
                    .hasMessageContaining(cause));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "conform --budget 5",
        "conform --driver true --budget 0",
        "conform --driver true --seed 1",
        "conform --driver true --driver-timeout 0",
        "conform --known none",
        "conform --driver true --wiredtiger .",
        "run --wiredtiger . none.scenario",
        "driver --proposal release-build"
      })
  void badOptionsAreBadInput(String line) {
    assertThat(epochal(line.split(" ", -1)).status()).isEqualTo(2);
  }

  private static Report conform(String command, Plan.Budget budget, String... scopes) {
    List<Explorer.Result> explored = Stream.of(scopes).map(Drivers::explored).toList();
    try (Driver driver = new Driver(command, AMPLE)) {
      return DriverCheck.run(JUDGE, driver, explored, budget, line -> {});
    }
  }
}

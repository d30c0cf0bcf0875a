package dev.epochal.incident;

import static dev.epochal.incident.Logs.section;
import static dev.epochal.incident.PastBugsInLogsTest.moves;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.VerboseLogs.Style;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.testing.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** WiredTiger's logs as they reach an engineer: skewed, cut, rotated, mixed and packed. */
class VerboseFilesTest {
  private static final String START =
      "a open leader; a set stable_epoch=1 stable_ts=1; b open follower;"
          + " b set stable_epoch=1 stable_ts=1; a create t; a publish t epoch=12; b create t;"
          + " b publish t epoch=12; a set stable_epoch=12; a checkpoint";
  private static final String CAREFUL = START + "; b pickup; a drop t; a publish t epoch=13";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void longRunsWithRowsAndCrashesAreAcceptedInEachStyle(Style style) {
    for (int seed = 0; seed < 5; seed++) {
      assertThat(run(style, seed).validate(false).verdict()).startsWith("ACCEPTED");
    }
  }

  @Test
  void aFollowersClockMayBeFarOffEitherWay() {
    for (long skew : List.of(-5_000_000L, -700L, 700L, 5_000_000L)) {
      VerboseLogs logs = new VerboseLogs(Style.PLAIN);
      logs.skew.put("b", skew);
      logs.onTheJavaEngine(CarefulRun.moves(1, 4, 100, 24));

      assertThat(logs.validate(false).verdict()).as("%d", skew).startsWith("ACCEPTED");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCutOrRotatedFileIsNeverBlamedOnTheNodeInSilence(Style style) {
    Random random = new Random(7);
    Map<String, String> whole = run(style, 3).texts();
    int accepted = 0;
    for (int i = 0; i < 60; i++) {
      Map<String, String> texts = new TreeMap<>(whole);
      String name = i % 2 == 0 ? "a.log" : "b.log";
      String text = whole.get(name);
      int cut = random.nextInt(1_000, text.length() - 1_000);
      int nextLine = text.indexOf('\n', cut) + 1;
      texts.put(
          name,
          i % 6 < 2 ? text.substring(nextLine) : text.substring(0, i % 6 < 4 ? cut : nextLine));

      Report report = VerboseLogs.validate(texts, false);

      accepted += report.status() == Status.NOTHING_NEW ? 1 : 0;
      assertThat(report.status() == Status.FOUND ? section(report, "warnings") + "" : "rotated")
          .as("%s at %d: %s", name, cut, report.verdict())
          .contains("rotated");
      if (report.status() == Status.NO_VERDICT) {
        assertThat(report.verdict())
            .containsPattern(
                "midway|missing|cut off|no message about tables|no line shows|shows no create");
      }
    }
    assertThat(accepted).isBetween(1, 59);
  }

  @Test
  void aNumberThatMayBeCutIsNotRead() {
    String text = logs(START.substring(0, START.indexOf("; b create"))).texts().get("a.log");

    Report report =
        VerboseLogs.validate(Map.of("a.log", text.substring(0, text.length() - 2)), false);

    assertThat(report.verdict()).startsWith("NO VERDICT").contains("may be cut off");
  }

  @Test
  void twoProcessesInOneFileAreTwoNodesAndTwoConnectionsOfOneGetNoVerdict() {
    List<String> lines = new ArrayList<>();
    logs(CAREFUL).files.values().forEach(lines::addAll);
    lines.sort(Comparator.naturalOrder());
    String text = String.join("\n", lines) + "\n";

    Report apart = VerboseLogs.validate(Map.of("both.log", text), false);
    Report together =
        VerboseLogs.validate(Map.of("both.log", text.replace("[4002:", "[4000:")), false);

    assertThat(apart.verdict()).startsWith("ACCEPTED");
    assertThat(section(apart, "checked").rows().get(0).get(2)).isEqualTo(2);
    assertThat(together.verdict()).startsWith("NO VERDICT").contains("two nodes' lines");
  }

  @ParameterizedTest
  @EnumSource
  void linesThatRunIntoEachOtherAreNamed(Style style) {
    VerboseLogs logs = new VerboseLogs(style).onTheJavaEngine(moves(CAREFUL));
    List<String> lines = logs.files.get("a.log");
    lines.set(5, lines.get(5).substring(0, lines.get(5).length() - 20) + lines.remove(6));

    assertThat(logs.validate(false).verdict()).startsWith("NO VERDICT").contains("a.log:6: ");
  }

  @Test
  void aMissingSettingIsNamed() {
    String setting = "verbose=[disaggregated_storage:2,timestamp:1]";
    for (Predicate<String> left :
        List.<Predicate<String>>of(
            line -> line.contains("TIMESTAMP"),
            line -> line.contains("DISAGGREGATED"),
            line -> line.contains("DEBUG_2"))) {
      VerboseLogs logs = logs(CAREFUL);
      logs.files.values().forEach(lines -> lines.removeIf(left));

      assertThat(logs.validate(false).verdict()).startsWith("NO VERDICT").contains(setting);
    }
    assertThat(VerboseLogs.validate(Map.of("a.log", VerboseLogs.NOISE + "\n"), false).verdict())
        .startsWith("NO VERDICT")
        .contains(setting);
  }

  @Test
  void aLegacyLogNeedsNoTimestampsAndSaysWhatThatHides() {
    VerboseLogs logs = logs("a open leader; a set stable_ts=4; a create t; a checkpoint");
    logs.files.get("a.log").removeIf(line -> line.contains("TIMESTAMP"));

    Report report = logs.validate(false);

    assertThat(report.verdict()).startsWith("ACCEPTED");
    assertThat(section(report, "unchecked").rows().get(0)).contains("verbose=[timestamp:1]");
  }

  @Test
  void logsMayStartFromACheckpointThatNoneOfThemWrote() {
    VerboseLogs logs =
        logs(
            CAREFUL
                + "; a close; c open follower; c pickup; c set stable_epoch=12 stable_ts=1; c drop t;"
                + " c publish t epoch=13; c step_up; c set stable_epoch=13; c checkpoint");
    logs.files.keySet().retainAll(List.of("c.log"));

    Report report = logs.validate(false);

    assertThat(report.verdict()).startsWith("ACCEPTED");
    assertThat(section(report, "unchecked").rows().toString()).contains("All before");
    logs.files.get("c.log").removeIf(line -> line.contains("REMOVE disaggregated"));
    assertThat(logs.validate(false).verdict()).startsWith("REJECTED");
  }

  @Test
  void messagesThatAreLoggedAfterTheirLockAreReadInTheOrderOfTheirEffects() {
    VerboseLogs logs =
        logs(
            "a open leader; a set stable_ts=1; a checkpoint_begin; a set stable_ts=2; a create t;"
                + " a checkpoint_finish");
    List<String> lines = logs.files.get("a.log");
    String begin = lines.remove(4);
    lines.add(lines.size() - 2, begin);
    assertThat(logs.validate(false).verdict()).startsWith("ACCEPTED");

    lines.removeIf(line -> line.contains("(0, 2)"));
    assertThat(logs.validate(false).verdict()).startsWith("REJECTED");
    lines.add(
        lines.size() - 2,
        begin.replaceFirst("Starting.*", "Defer metadata operation CREATE for table \"t\""));
    assertThat(logs.validate(false).verdict()).startsWith("ACCEPTED");
  }

  @Test
  void aFailureWhoseCallIsNotInTheLogIsNeverAccepted() {
    VerboseLogs logs = logs(START + "; a drop t; a publish t epoch=12");

    Report report = logs.validate(false);

    assertThat(report.verdict())
        .startsWith("BROKEN")
        .contains("refuses a call because of not-above-stable");
    assertThat(PastBugsInLogsTest.firstWrongStep(report)).isIn(logs.places.get(11));
  }

  @Test
  void theCommandReadsFilesAsTheyAreSaved() throws IOException {
    Map<String, String> texts = logs(START + "; b set stable_epoch=12; b step_up").texts();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(new byte[] {(byte) 0xE9, '\n'});
      out.write(
          texts
              .get("a.log")
              .replace("\n", "\r\n")
              .replace("[179", "[job0] | [179")
              .getBytes(UTF_8));
    }
    Path a = Files.write(folder.resolve("a.log.gz"), packed.toByteArray());
    Path b =
        Files.write(folder.resolve("b.log"), ("\uFEFF" + texts.get("b.log")).getBytes(UTF_16LE));

    Fixtures.Ran ran = Fixtures.epochal(folder, "validate " + a + " " + b);

    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.verdict())
        .endsWith(b + ":12: 'b step_up' breaks the obligation catch-up-before-leading.");
    assertThat(Fixtures.epochal(folder, "validate " + b + " " + b).err()).contains("given twice");
    Files.write(a, Arrays.copyOf(packed.toByteArray(), packed.size() / 2));
    assertThat(Fixtures.epochal(folder, "validate " + a).err())
        .contains("compressed data is cut off");
  }

  @Test
  void theManualsIncidentIsAFindingOnTheJavaEngine() {
    Scenario finding =
        Scenario.read(Fixtures.PROJECT.resolve("spec/findings/name-reused-on-a-follower.scenario"));

    new VerboseLogs(Style.PLAIN)
        .onTheJavaEngine(finding.history().moves())
        .texts()
        .forEach(
            (name, text) -> {
              assertThat(Fixtures.PROJECT.resolve("docs/incident").resolve(name)).hasContent(text);
            });
  }

  private static VerboseLogs logs(String calls) {
    return new VerboseLogs(Style.PLAIN).onTheJavaEngine(moves(calls));
  }

  private static VerboseLogs run(Style style, int seed) {
    return new VerboseLogs(style).onTheJavaEngine(CarefulRun.moves(seed, 4, 200, 24));
  }
}

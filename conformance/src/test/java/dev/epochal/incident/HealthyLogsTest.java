package dev.epochal.incident;

import static dev.epochal.incident.PastBugsInLogsTest.moves;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.epochal.incident.VerboseLogs.Style;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to the logs of a sound cluster is not blamed on the cluster. */
class HealthyLogsTest {
  private static final String FAILOVER =
      "a open leader; a set stable_epoch=1 stable_ts=1; b open follower;"
          + " b set stable_epoch=1 stable_ts=1; a create t; a publish t epoch=2; b create t;"
          + " b publish t epoch=2; a create gone; a drop gone; a set stable_epoch=2 stable_ts=2;"
          + " a checkpoint; b pickup; a set step_down_ts=3 step_down_epoch=3;"
          + " a set stable_epoch=3 stable_ts=3; a checkpoint; a step_down; b pickup;"
          + " b set stable_epoch=3 stable_ts=3; b step_up; b drop t; b publish t epoch=4; a drop t;"
          + " a publish t epoch=4; b set stable_epoch=4; b checkpoint; a pickup; b step_down;"
          + " a set stable_epoch=4; a step_up; a create u; a publish u epoch=5;"
          + " a set stable_epoch=5; a checkpoint; b close; b open follower; b pickup;"
          + " b set stable_epoch=5 stable_ts=3; a close; b step_up; b checkpoint";
  private static final String LEGACY =
      "a open leader; b open follower; a create t; b create t; a checkpoint; b pickup; a step_down;"
          + " b step_up; b create u; a create u; b checkpoint; a pickup";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {FAILOVER, LEGACY + "; b drop t; b checkpoint; a drop t; a pickup"})
  void anyOneLostLineIsHarmlessOrIsNamedAsTheCause(String calls) {
    VerboseLogs logs = logs(calls);
    assertThat(logs.validate(false).verdict()).startsWith("ACCEPTED");
    List<String> blamed = new ArrayList<>();
    for (List<String> lines : logs.files.values()) {
      for (int i = 0; i < lines.size(); i++) {
        String lost = lines.remove(i);
        String verdict = logs.validate(false).verdict();
        if (!verdict.matches("ACCEPTED.*|.*(lost line would|line (before it )?is lost).*")
            || verdict.contains("verbose=")) {
          blamed.add(lost + "\n" + verdict + "\n");
        }
        lines.add(i, lost);
      }
    }
    assertThat(blamed).isEmpty();
  }

  @Test
  void aFaultThatNoLostLineExplainsIsNotExcused() {
    String calls = FAILOVER.replace("a step_down; b pickup;", "a step_down;");

    assertThat(logs(calls).validate(false).verdict()).startsWith("BROKEN").doesNotContain("lost");
  }

  @ParameterizedTest
  @ValueSource(longs = {-4_900_000, -3_000, -400, 400, 3_000, 4_900_000})
  void aClockMayBeOffEitherWayAcrossChangesOfLeader(long skew) {
    for (String calls : List.of(FAILOVER, LEGACY)) {
      VerboseLogs logs = new VerboseLogs(Style.PLAIN);
      logs.skew.put("b", skew);

      assertThat(logs.onTheJavaEngine(moves(calls)).validate(false).verdict())
          .startsWith("ACCEPTED");
    }
  }

  @Test
  void twoLeadersForLongerThanTheClocksCanDifferAreBroken() {
    VerboseLogs logs = logs(LEGACY.substring(0, LEGACY.indexOf("; b create u")));
    logs.files
        .get("a.log")
        .replaceAll(line -> line.contains(" down") ? line.replace("0000:", "0006:") : line);

    assertThat(logs.validate(false).toString()).contains("BROKEN", "one-leader", "at most 5.0 s");
  }

  @Test
  void checkpointsThatAlternateShowTwoLeadersWhateverTheClocks() {
    VerboseLogs logs =
        logs(
            "a open leader; a create t; a checkpoint; b open follower; b pickup; b step_up;"
                + " b create u; b checkpoint; a create v; a checkpoint");

    assertThat(logs.validate(false).verdict())
        .endsWith("'b step_up' breaks the obligation one-leader.");
  }

  @Test
  void onlyAPickupThatMayBeAPartOfTheOpenMakesALeader() {
    VerboseLogs logs =
        logs(
            "a open leader; a create t; a checkpoint; a close; b open leader; b create u; b checkpoint");
    List<String> lines = logs.files.get("b.log");
    lines.removeIf(line -> line.contains("Begin next"));
    assertThat(logs.validate(false).verdict()).startsWith("ACCEPTED");

    lines.replaceAll(line -> line.replace("WT_SESSION.call", "WT_CONNECTION.reconfigure"));
    assertThat(logs.validate(false).verdict()).contains("no line makes it the leader");
  }

  @ParameterizedTest
  @EnumSource
  void restartsUnderOneProcessIdAreSeen(Style style) {
    for (int seed = 0; seed < 5; seed++) {
      VerboseLogs logs = new VerboseLogs(style).onTheJavaEngine(CarefulRun.moves(seed, 4, 200, 24));
      Report apart = logs.validate(false);

      assertThat(logs.inContainers().validate(false).verdict()).isEqualTo(apart.verdict());
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesColoursWrappersAndOtherLinesChangeNothing(Style style) {
    String clean = logs(FAILOVER).validate(false).verdict();
    for (String name :
        List.of(
            "category", "attr", "ERROR", "WT_VERB_X", "wiredtiger_open", "WiredTigerX", "panic")) {
      String calls = FAILOVER.replaceAll("\\bt\\b", name);

      assertThat(new VerboseLogs(style).onTheJavaEngine(moves(calls)).validate(false).verdict())
          .isEqualTo(clean);
    }
    for (UnaryOperator<String> change :
        List.<UnaryOperator<String>>of(
            line -> "\033[32m" + line.replace("DEBUG_2", "\033[1mDEBUG_2\033[0m") + "\033[0m",
            line -> "{\"log\":" + new TextNode(line + "\n") + ",\"stream\":\"stdout\"}",
            line -> "\033[1m" + line + "\033(B\033[m",
            line -> "\0\0" + line.replace(' ', '\u00a0'),
            line -> line + "\nnote: [WT_VERB_SCHEMA_EPOCH][DEBUG_2]: is on",
            line -> line + "\nturning on [WT_VERB_TIMESTAMP] and WT_VERB_DISAGGREGATED_STORAGE",
            line ->
                line
                    + "\n"
                    + VerboseLogs.NOISE.replace(
                        "\"n\":7",
                        "\"category\":\"WT_VERB_SCHEMA_EPOCH\",\"q\":\"WT_PANIC\",\"s\":\"F\""))) {
      VerboseLogs logs = new VerboseLogs(style).onTheJavaEngine(moves(FAILOVER));
      logs.files.values().forEach(lines -> lines.replaceAll(change));

      assertThat(logs.validate(false).verdict()).isEqualTo(clean);
    }
  }

  @Test
  void joinedAndRotatedFilesAreCalledWhatTheyAre() {
    Map<String, String> texts = logs(FAILOVER).texts();
    String a = texts.get("a.log");
    String b = texts.get("b.log");
    int cut = a.indexOf('\n', a.indexOf("Publishing")) + 1;
    String head = a.substring(0, cut);
    String tail = a.substring(cut);

    assertThat(verdict(Map.of("all.log", a + b))).startsWith("ACCEPTED");
    assertThat(verdict(Map.of("all.log", b + a))).startsWith("ACCEPTED");
    assertThat(verdict(Map.of("a.log", tail, "b.log", b)))
        .contains("starts midway")
        .doesNotContain("verbose=");
    assertThat(verdict(Map.of("a.log", tail + head, "b.log", b)))
        .startsWith("NO VERDICT")
        .contains("oldest");
    assertThat(verdict(Map.of("a.log", tail, "a.log.1", head, "b.log", b)))
        .containsPattern("a.log:1: this goes on from .*a.log.1:");
    String untimed = a.substring(a.lastIndexOf('\n', a.indexOf("Scheduled")) + 1, cut);
    assertThat(verdict(Map.of("a.log", untimed, "b.log", b)))
        .contains("starts midway")
        .doesNotContain("verbose=");
    assertThatThrownBy(() -> verdict(Map.of("a.log", a.replaceAll(".*\n", "$0$0"), "b.log", b)))
        .hasMessageContaining("a part of the log is given twice");
    assertThatThrownBy(() -> verdict(Map.of("a.log", head + a, "b.log", b)))
        .hasMessageContaining("a part of the log is given twice");
    assertThatThrownBy(() -> verdict(Map.of("a.log", a, "b.log", b, "copy.txt", tail)))
        .hasMessageContainingAll("copy.txt:1", "a.log:", "one node is given twice");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "xz", "bzip2"})
  void aCompressedFileIsReadWholeOrRefused(String format) throws IOException {
    String text = logs(FAILOVER).texts().get("b.log");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (String part : List.of(text.substring(0, 500), text.substring(500))) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(format, packed)) {
        out.write(part.getBytes(UTF_8));
      }
    }
    byte[] bytes = packed.toByteArray();
    ByteArrayOutputStream afterText = new ByteArrayOutputStream();
    afterText.write(text.getBytes(UTF_8));
    afterText.write(bytes);

    assertThat(besideA(bytes).verdict()).isEqualTo(logs(FAILOVER).validate(false).verdict());
    assertThatThrownBy(() -> besideA(Arrays.copyOf(bytes, bytes.length - 9)))
        .isInstanceOf(BadInput.class);
    assertThatThrownBy(() -> besideA(afterText.toByteArray())).hasMessageContaining("binary data");
  }

  @Test
  void aFileThatShowsNoNodeIsNeverLeftOut() throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(archive)) {
      tar.putArchiveEntry(new TarArchiveEntry("b.log"));
      tar.closeArchiveEntry();
    }

    assertThatThrownBy(() -> besideA(archive.toByteArray())).hasMessageContaining("an archive");
    assertThatThrownBy(() -> besideA(HexFormat.of().parseHex("28b52ffd2000010000")))
        .hasMessageContaining("b.bin: compressed with zstd");
    assertThatThrownBy(() -> besideA(new byte[0])).hasMessageContaining("b.bin: has no line");
    Report quiet = besideA((VerboseLogs.NOISE + "\n").getBytes(UTF_8));
    assertThat(quiet.status()).isEqualTo(Status.NO_VERDICT);
    assertThat(quiet.verdict()).contains("b.bin: the node logs no message about tables");
  }

  private Report besideA(byte[] b) throws IOException {
    Path a = Files.writeString(folder.resolve("a.log"), logs(FAILOVER).texts().get("a.log"));
    return Logs.VALIDATION.run(List.of(a, Files.write(folder.resolve("b.bin"), b)), false);
  }

  private static String verdict(Map<String, String> texts) {
    return VerboseLogs.validate(texts, false).verdict();
  }

  private static VerboseLogs logs(String calls) {
    return new VerboseLogs(Style.PLAIN).onTheJavaEngine(moves(calls));
  }
}

package dev.epochal.incident;

import static dev.epochal.incident.PastBugsInLogsTest.moves;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.history.Move;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.VerboseLogs.Style;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.testing.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that show a loss or a death never pass while they hold an error or lack a node. */
class DamagedLogsTest {
  private static final String HEALTHY =
      "a open leader; a set stable_epoch=1 stable_ts=1; a create t; a publish t epoch=2;"
          + " a set stable_epoch=2; a checkpoint";
  private static final String HEADER = "[1790000001:000001][4000:0x7f00], WT_SESSION.x: ";
  private static final String ERROR = HEADER + "[WT_VERB_DEFAULT][ERROR]: ";
  private static final List<List<Move>> BAD_RUNS =
      List.of(
          Scenario.read(
                  Fixtures.PROJECT.resolve("spec/findings/name-reused-on-a-follower.scenario"))
              .history()
              .moves(),
          moves(HEALTHY + "; a drop t; a publish t epoch=2"),
          moves(HEALTHY + "; a set step_down_ts=5 step_down_epoch=5; a step_down"),
          moves(
              HEALTHY
                  + "; a close; b open follower; b set stable_epoch=2 stable_ts=1; b step_up;"
                  + " b checkpoint"));
  private static final List<String> WORDINGS =
      List.of("disk quota exceeded", "f, 1: WiredTiger assertion failed: 'x'", "", "\u00e9chec 7");

  @Test
  void undamagedTheyAreBroken() {
    assertThat(BAD_RUNS)
        .allMatch(run -> status(new VerboseLogs(Style.PLAIN).onTheJavaEngine(run)) == Status.FOUND);
  }

  @Property(tries = 150, seed = "21")
  void noDamageMakesThemPass(@ForAll long seed) {
    Random random = new Random(seed);
    Style style = pick(random, List.of(Style.values()));
    VerboseLogs logs = new VerboseLogs(style).onTheJavaEngine(pick(random, BAD_RUNS));
    boolean lacksANode = false;
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      List<String> lines = pick(random, List.copyOf(logs.files.values()));
      int at = random.nextInt(lines.size() + 1);
      switch (random.nextInt(7)) {
        case 0 -> {
          lines.removeIf(line -> line.contains("DISAGGREGATED") || random.nextBoolean());
          lacksANode = true;
        }
        case 1 -> {
          lines.clear();
          lacksANode = true;
        }
        case 2 -> {
          boolean after = random.nextBoolean();
          if (!lacksANode) {
            lines.addAll(after ? lines.size() : 0, anotherRun(style, after));
          }
        }
        case 3 -> lines.replaceAll(line -> reworded(line, pick(random, WORDINGS)));
        case 4 -> logs.inContainers();
        case 5 -> lines.subList(0, at).removeIf(line -> !line.contains("ERROR"));
        default -> lines.subList(at, lines.size()).removeIf(line -> !line.contains("ERROR"));
      }
    }
    if (lacksANode || logs.texts().values().stream().anyMatch(text -> text.contains("ERROR"))) {
      assertThat(status(logs)).as("%s", logs.texts()).isNotEqualTo(Status.NOTHING_NEW);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ERROR + "oops: Input/output error",
        ERROR + "Queued shared metadata operations for table \"oops\" (0 total, 0 parked): none",
        "\033[31m" + HEADER + "[WT_VERB_EVICTION][\033[1mERROR\033[0m]: oops",
        HEADER + "[WT_VERB_DEFAULT][WARNING]: oops: WT_PANIC: WiredTiger library panic",
        "[1790000001:000001][77:0x7f], wiredtiger_open: [WT_VERB_DEFAULT][ERROR]: oops: locked",
        "{\"t\":{\"$date\":\"x\"},\"s\":\"F\",  \"c\":\"ASSERT\",\"msg\":\"oops\"}",
        "mongo-1 | {\"t\": {\"$date\": \"x\"}, \"s\": \"E\", \"msg\": \"oops\"}",
        "{\"t\":{\"$date\":\"x\"},\"s\":\"E\",\"msg\":\"WiredTiger error\",\"attr\":{\"message\":\"oops\"}}",
        "{\"log\":\"{\\\"t\\\":{\\\"$date\\\":1},\\\"s\\\":\\\"F\\\",\\\"msg\\\":\\\"oops\\\"}\\n\"}",
        "wiredtiger_open: oops, no such file or directory",
        "run.sh: line 3: 4000 Segmentation fault oops",
        "oops: f.c:1: f: Assertion `x' failed.",
        "Oct  1 10:00:00 host app[7]: ERROR oops",
        "Oct  1 10:00:00 host systemd[1]: oops: Main process exited, code=killed, status=6/ABRT",
        "./run.sh: line 3: 4000 Aborted oops",
        HEADER + "[WT_VERB_DEFAULT][NOTICE]: oops: aborting WiredTiger library",
        "oops: the process panicked",
        "Failed to open WiredTiger: oops",
        "{\"level\":\"error\",\"text\":\"oops\"}",
        "{\"at\":1,\"log\":\"{\\\"s\\\":\\\"F\\\",\\\"msg\\\":\\\"oops\\\"}\"}",
        "{\"category\":\"WT_VERB_DEFAULT\",\"verbose_level\":\"ERROR\",\"msg\":\"oops\"}",
        "2026-10-01 10:00:00 FATAL oops"
      })
  void anErrorThatTheModelLacksIsQuoted(String line) {
    for (boolean first : List.of(true, false)) {
      VerboseLogs logs = logs(HEALTHY);
      List<String> lines = logs.files.get("a.log");
      lines.add(first ? 0 : lines.size(), line);

      assertThat(logs.validate(false).verdict())
          .startsWith("NO VERDICT")
          .contains("a.log:" + (first ? 1 : lines.size()) + ": ", "oops");
    }
  }

  @Test
  void aPanicIsQuotedByItsCause() {
    VerboseLogs logs = logs(HEALTHY);
    logs.files
        .get("a.log")
        .addAll(List.of(ERROR + "the cause", ERROR + "the process must exit and restart"));

    assertThat(logs.validate(false).verdict()).endsWith("the cause");
  }

  @Test
  void aKnownFailureIsBrokenWhereverItStands() {
    FailureMessages.BY_GUARD.forEach(
        (guard, message) -> {
          VerboseLogs logs = logs(HEALTHY);
          logs.files.get("a.log").add(ERROR + message);

          assertThat(logs.validate(false).verdict())
              .containsPattern(
                  guard.equals("failed-midway") ? "^NO VERDICT" : "^(BROK|REJ).*" + guard);
        });
  }

  @Test
  void aKnownDeathIsBrokenWithoutItsPrefixToo() {
    VerboseLogs logs = logs(HEALTHY);
    logs.files.get("a.log").add(FailureMessages.BY_GUARD.get("unbuilt-table-owed"));

    assertThat(logs.validate(false).verdict())
        .startsWith("BROKEN")
        .contains("dies of unbuilt-table-owed");
  }

  @Test
  void aBusyPickupIsAccountedForByALaterOneUnlessItFailedTheOpen() {
    VerboseLogs logs = logs(HEALTHY + "; b open follower; b pickup");
    List<String> lines = logs.files.get("b.log");
    String busy = ERROR.replace("4000", "4006") + FailureMessages.BY_GUARD.get("failed-midway");

    lines.add(1, busy);
    assertThat(logs.validate(false).verdict()).startsWith("ACCEPTED");
    lines.set(1, busy.replace("WT_SESSION.x", "connection"));
    assertThat(logs.validate(false).verdict()).startsWith("NO VERDICT").contains("b.log:2: ");
  }

  @Test
  void aNodeThatShowsNoStepIsNamedEvenInAnotherNodesFile() {
    VerboseLogs logs =
        logs(HEALTHY.replace("a create", "b open follower; b set stable_ts=1; a create"));
    Map<String, String> texts = logs.texts();
    String joined = texts.get("a.log") + texts.get("b.log");
    assertThat(VerboseLogs.validate(Map.of("all.log", joined), false).verdict())
        .startsWith("NO VERDICT")
        .contains("all.log:" + joined.lines().count() + ": the node logs no message about tables");

    logs.files
        .get("b.log")
        .add(HEADER.replace("4000", "4002") + "[WT_VERB_SCHEMA_EPOCH][DEBUG_2]: idle");
    assertThat(logs.validate(false).verdict())
        .startsWith("NO VERDICT")
        .contains("b.log:2: the node shows no create");
  }

  @Test
  void thePartsOfARotatedFileDoNotPassForTwoNodes() {
    VerboseLogs logs =
        logs(
            HEALTHY
                + "; b open follower; b set stable_epoch=1; b create t; b publish t epoch=2; a close; b pickup");
    List<String> lines = logs.files.get("b.log");
    // Without these, nothing in the later part needs the earlier.
    lines.removeIf(line -> line.contains("Reconciling"));
    List<String> later = lines.subList(lines.size() - 4, lines.size());
    logs.files.put("b2.log", List.copyOf(later));
    later.clear();

    assertThat(logs.validate(false).verdict())
        .startsWith("NO VERDICT")
        .contains("b2.log:1: this goes on from");
  }

  @Test
  void whatFollowsADeathIsCheckedThoughTheProcessIdIsTheSame() {
    String death = HEALTHY + "; a set step_down_ts=5 step_down_epoch=5; a step_down";
    String again = "; a open follower; a set stable_epoch=2 stable_ts=1; a step_up; a checkpoint";

    Report report = logs(death + again).inContainers().validate(false);

    assertThat(Logs.section(report, "obligations").rows().toString())
        .contains("catch-up-before-leading");
  }

  @Test
  void aRestartThatShowsNoSignCanBeMarked() {
    VerboseLogs logs =
        logs(HEALTHY + "; a close; a open follower; a set stable_epoch=3 stable_ts=2; a step_up")
            .inContainers();
    assertThat(logs.validate(false).verdict()).startsWith("NO VERDICT").contains("restarted");

    logs.files
        .get("a.log")
        .replaceAll(line -> line.equals("starting") ? "\"Opening WiredTiger\"" : line);
    assertThat(Logs.section(logs.validate(false), "obligations").rows().toString())
        .contains("catch-up-before-leading");
  }

  @Test
  void aThreadThatLogsDuringAPanicIsNoRestart() {
    VerboseLogs logs = logs(HEALTHY + "; a set step_down_ts=5 step_down_epoch=5; a step_down");
    List<String> lines = logs.files.get("a.log");
    String late = "[1790000000:500000][4000:0x7f01], x: ";
    lines.add(late + "[WT_VERB_SCHEMA_EPOCH][DEBUG_2]: stable: <none>");
    lines.add(late + "[WT_VERB_DEFAULT][ERROR]: aborting WiredTiger library");

    assertThat(logs.validate(false).verdict()).contains("The first wrong step");
  }

  @Test
  void aStrictPickupThatDiesIsTracedToItsCause() {
    VerboseLogs logs =
        logs(
            HEALTHY
                + "; b open follower; b pickup; b set stable_epoch=2; a create u;"
                + " a publish u epoch=3; a set stable_epoch=3; a checkpoint; b pickup");
    List<String> lines = logs.files.get("b.log");
    lines.removeIf(line -> line.matches(".*(Inserted.*:u\\.|Finished.*lsn=20).*"));
    lines.add(
        ERROR.replace("4000", "4006") + FailureMessages.BY_GUARD.get("unexplained-shared-table"));

    assertThat(logs.validate(false).verdict())
        .startsWith("BROKEN")
        .contains("dies of unexplained-shared-table", "apply-before-adopting");
  }

  /** A healthy run of a follower, an hour before or after, under the first process id. */
  private static List<String> anotherRun(Style style, boolean after) {
    VerboseLogs run = new VerboseLogs(style);
    run.skew.put("a", after ? 3_600_000_000L : -3_600_000_000L);
    return new ArrayList<>(
        run.onTheJavaEngine(moves("a open follower; a set stable_epoch=1 stable_ts=1"))
            .files
            .get("a.log"));
  }

  private static String reworded(String line, String words) {
    return line.replaceFirst("(\\[ERROR]: ).*", "$1" + words)
        .replaceFirst("(\"ERROR\",\"msg\":\").*(\"}+)$", "$1" + words + "$2");
  }

  private static Status status(VerboseLogs logs) {
    try {
      return logs.validate(false).status();
    } catch (BadInput e) {
      return Status.BAD_INPUT;
    }
  }

  private static VerboseLogs logs(String calls) {
    return new VerboseLogs(Style.PLAIN).onTheJavaEngine(moves(calls));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}

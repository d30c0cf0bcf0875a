package dev.epochal.incident;

import static dev.epochal.incident.Logs.log;
import static dev.epochal.incident.Logs.section;
import static dev.epochal.incident.Logs.validate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidationTest {
  private static final String LEADER =
      log(
          "{'node':'a','call':'open_leader','outcome':'ok'}",
          "{'node':'a','call':'set','stable_epoch':10,'outcome':'ok'}");
  private static final String CREATE = "{'node':'a','call':'create','table':'t','outcome':'ok'}";

  @Test
  void acceptsTheExampleInTheDocs() throws IOException {
    String page = Files.readString(Path.of("../docs/logs.md"));
    Report report = validate(page.split("```json\n|\n```\n", -1)[1]);

    assertThat(report.status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(report.sections()).noneMatch(section -> section.id().equals("warnings"));
  }

  @Test
  void namesTheLineAndTheGuardAndShrinksALongLog() {
    List<ObjectNode> lines = Logs.careful(3, 20, 300);
    ObjectNode late = lines.get(0).deepCopy().put("call", "publish").put("table", "t");
    lines.add(late.put("epoch", 7));

    Report report = validate(lines);

    assertThat(report.verdict()).contains("run.jsonl:" + lines.size() + ":");
    assertThat(section(report, "rejected").notes())
        .containsExactly(
            "The log has: a publish t epoch=7 -> ok",
            "The spec allows only: EINVAL not-above-stable (the deciding guard)");
    assertThat(section(report, "rejected").stories().get(0).trace().events()).hasSize(3);
  }

  @Test
  void rejectsTheRightErrnoFromTheWrongGuard() {
    String drop = "{'node':'a','call':'drop','table':'t','outcome':2,'guard':'%s'}";

    assertThat(validate(LEADER + log(drop.formatted("no_such_table"))).verdict())
        .startsWith("ACCEPTED");
    assertThat(validate(LEADER + log(drop.formatted("no-stable-part"))).verdict())
        .startsWith("REJECTED");
  }

  @Test
  void rejectsACallOnAClosedNodeAndTakesASecondOpenForACrash() {
    assertThat(section(validate(log(CREATE)), "rejected").notes().get(1)).contains("closed");
    assertThat(validate(LEADER + LEADER).status()).isEqualTo(Status.NOTHING_NEW);
  }

  @Test
  void holdsARecorderToItsOwnIds() {
    String shows = "{'node':'a','call':'%s','table':'t','outcome':'ok',%s}";
    String id = "'state':{'tables':{'t':{'stable':{'id':%d}}}}";
    String first = LEADER + log(shows.formatted("create", id.formatted(41)));
    String dropped = first + log(shows.formatted("drop", "'state':{'tables':{'t':null}}"));

    assertThat(validate(dropped + log(shows.formatted("create", id.formatted(9)))).status())
        .isEqualTo(Status.NOTHING_NEW);
    assertThat(rejection(dropped + log(shows.formatted("create", id.formatted(41)))))
        .contains("state.tables[t].stable.id: the spec has a new id, the log has 41");
    assertThat(rejection(first + log(shows.formatted("create", id.formatted(9)))))
        .contains("state.tables[t].stable.id: the spec has 41, the log has 9");
  }

  @Test
  void holdsARecorderToTheOrderOfItsSequenceNumbers() {
    String checkpoint = "{'node':'a','call':'checkpoint','outcome':'ok','shared':{'seq':%d}}";
    String pickup = "{'node':'b','call':'pickup','outcome':'ok','state':{'last':{'seq':%d}}}";
    String one =
        LEADER + log(checkpoint.formatted(50), "{'node':'b','call':'open_follower','outcome':0}");
    String two = one + log(checkpoint.formatted(70));

    assertThat(validate(two + log(pickup.formatted(70))).status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(validate(two + log(pickup.formatted(50))).status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(rejection(one + log(checkpoint.formatted(50))))
        .contains("shared.seq: the spec has a number above 50, the log has 50");
  }

  @Test
  void missesATableOnlyInAListThatIsComplete() {
    String set = "{'node':'a','call':'set','outcome':'ok','state':{'complete':%s,'tables':{}}}";

    assertThat(validate(LEADER + log(CREATE, set.formatted(false))).status())
        .isEqualTo(Status.NOTHING_NEW);
    assertThat(rejection(LEADER + log(CREATE, set.formatted(true))))
        .contains("state.tables[t]: the spec has present, the log has absent");
  }

  @Test
  void judgesByAProposalAndReportsWhatItBreaks() {
    String lost =
        log(
            "{'node':'a','call':'open','role':'follower','outcome':'ok'}",
            "{'node':'a','call':'set','stable_epoch':1,'outcome':'ok'}",
            CREATE,
            "{'node':'a','call':'publish','table':'t','epoch':2,'outcome':'ok'}",
            "{'node':'a','call':'step_up','outcome':'ok'}",
            "{'node':'a','call':'set','stable_epoch':2,'outcome':'ok'}",
            "{'node':'a','call':'checkpoint','outcome':'ok','shared':{'tables':{'t':false}}}");
    Judge old = new Judge(RuleSet.of(Spec.shipped(), List.of("step-up-by-checkpoint-epoch")));

    Report report = validate(new Validation(old), lost.getBytes(UTF_8));

    assertThat(validate(lost).verdict()).matches("REJECTED: .*:7: .*");
    assertThat(report.status()).isEqualTo(Status.FOUND);
    assertThat(section(report, "promises").rows())
        .anySatisfy(row -> assertThat(row).startsWith(7, 1, "coverage", "silent loss"));
    assertThat(section(report, "promises").stories().get(0).scenario())
        .contains("expect shared breaks coverage");
  }

  @Test
  void reportsABrokenObligation() {
    Report report = validate(LEADER + log("{'node':'b','call':'open_leader','outcome':'ok'}"));

    assertThat(report.status()).isEqualTo(Status.FOUND);
    assertThat(section(report, "obligations").rows().get(0)).startsWith(3, 1, "one-leader");
  }

  @Test
  void startsAgainWhenANodeReplaysWhatWasTrimmed() {
    List<ObjectNode> lines = Logs.careful(1, 2, 200);
    List<ObjectNode> replayed =
        lines.stream()
            .limit(20)
            .filter(line -> line.get("node").asText().equals("b"))
            .filter(line -> !line.get("call").asText().equals("pickup"))
            .map(line -> line.deepCopy().put("node", "c"))
            .toList();
    lines.addAll(replayed);

    assertThat(replayed).anyMatch(line -> line.get("call").asText().equals("publish"));
    assertThat(validate(lines).status()).isEqualTo(Status.NOTHING_NEW);
  }

  @Test
  void givesNoVerdictOnWhatIsOutsideTheModel() {
    for (String line :
        List.of(
            "{'node':'a','call':'truncate','table':'t','outcome':'ok'}",
            "{'node':'a','call':'checkpoint','outcome':'EIO'}")) {
      Report report = validate(LEADER + log(line));

      assertThat(report.status()).isEqualTo(Status.NO_VERDICT);
      assertThat(report.verdict()).contains(":3: ", "outside the model");
    }
  }

  @Test
  void givesNoVerdictOnAFinishWhoseBeginWasNotLogged() {
    String begin = "{'node':'a','call':'checkpoint_begin','outcome':'ok'}";
    String finish = "{'node':'a','call':'checkpoint_finish','outcome':'ok'}";

    assertThat(validate(LEADER + log(begin, finish)).verdict()).startsWith("ACCEPTED");
    assertThat(validate(LEADER + log(begin, finish, finish)).verdict())
        .matches("NO VERDICT: .*:5: checkpoint_finish has no checkpoint_begin.*");
  }

  @Test
  void neverIgnoresAMarkUnderAnotherName() {
    String set = "{'node':'a','call':'set','%s':2,'outcome':'ok'}";

    for (String name : List.of("stable_timestamp", "step_down_disaggregated_schema_epoch")) {
      assertThatThrownBy(() -> validate(LEADER + log(set.formatted(name))))
          .hasMessageContaining(":3: " + name + " is no argument of set");
    }
    assertThat(validate(LEADER + log(set.formatted("oldest_timestamp"))).verdict())
        .matches("ACCEPTED.* See 1 warning below.");
  }

  @Test
  void takesNullForNoTables() {
    String set = "{'node':'a','call':'set','outcome':0,'state':{'complete':true,'tables':null}}";

    assertThat(validate(LEADER + log(set)).verdict()).startsWith("ACCEPTED");
    assertThat(validate(LEADER + log(CREATE, set)).verdict()).startsWith("REJECTED");
  }

  @Test
  void theScenarioOfAWrongStateExpectsTheRightOne() {
    String create = "{'node':'a','call':'create','table':'my t','outcome':'ok','state':%s}";
    Story table = story(LEADER + log(create.formatted("{'queue':{'my t':[]}}")));
    Story mark = story(LEADER + log(create.formatted("{'stable_epoch':9}")));

    assertThat(table.name()).isEqualTo("run.rejected");
    assertThat(table.scenario()).contains("expect a queue \"my t\" = create\n");
    assertThat(mark.scenario()).contains("expect a stable_epoch=10\n");
    assertThat(List.of(table, mark))
        .allMatch(
            story ->
                ScenarioRun.of(Scenario.parse("saved", story.scenario()), Logs.JUDGE, null)
                    .passed());
  }

  private static Story story(String log) {
    return section(validate(log), "rejected").stories().get(0);
  }

  private static List<String> rejection(String log) {
    return section(validate(log), "rejected").notes();
  }
}

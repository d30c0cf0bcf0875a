package dev.epochal.history.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioLintTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "expect a lacks T1 | s:3: no call names the table T1. Did you mean t1?",
        "expect shared lacks t1,t2 | s:3: no call names the table t1,t2.",
        "expect a queue tl = none | s:3: no call names the table tl.",
        "a create t2->EBUSY | s:3: t2->EBUSY is read as one name.",
        "a set | s:3: this set gives no value.",
        "a checkpoint_finish | s:3: checkpoint_finish has no checkpoint_begin before it",
        "a checkpoint_begin; a checkpoint_finish; a checkpoint_finish | s:5: checkpoint_finish has no",
        "b open follower; b pickup_begin; a pickup_next | s:5: pickup_next has no pickup_begin",
        "a publish_begin t1 epoch=2; a close; a open leader; a publish_finish | s:6: publish_finish"
      })
  void warnsOfALineThatChecksNothing(String lines, String warning) {
    assertThat(warnings(lines)).singleElement().asString().startsWith(warning);
  }

  @Test
  void allowsATableThatIsNamedLaterAndACallThatMayBeOver() {
    assertThat(
            warnings(
                "expect a lacks t2; a create t2; b open follower;"
                    + "b pickup_begin newer epoch=1 ts=1 with t3 id=1 rows=none;"
                    + "b pickup_next; b pickup_next; expect b has t3;"
                    + "a checkpoint_begin; a checkpoint_finish -> blocked; a checkpoint_finish"))
        .isEmpty();
  }

  private static List<String> warnings(String lines) {
    return ScenarioLint.warnings(
        Scenario.parse("s", "a open leader\na create t1\n" + lines.replace(';', '\n')));
  }
}

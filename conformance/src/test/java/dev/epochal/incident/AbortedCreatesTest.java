package dev.epochal.incident;

import static dev.epochal.incident.Logs.told;
import static dev.epochal.incident.Logs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A create that nobody publishes was never in the log, wherever its table is left. */
class AbortedCreatesTest {
  private static final String START =
      "a open leader; a set stable_epoch=1 stable_ts=1; b open follower; b set stable_epoch=1 stable_ts=1; a create t; ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b create t; b drop t; a drop t",
        "b create t; a drop t; a create t; a publish t epoch=2; b drop t; b create t; b publish t epoch=2",
        "a step_down; b step_up; b create t; b publish t epoch=2; a drop t; a create t; a publish t epoch=2;"
            + " b set stable_epoch=2; b checkpoint; a pickup",
        "a set step_down_ts=5 step_down_epoch=5; a set stable_epoch=5 stable_ts=5; a checkpoint; a step_down; a drop t",
        "a step_down; a step_up; a checkpoint; a drop t",
        "b create t; a close; b step_up; b drop t; b checkpoint"
      })
  void isAccepted(String calls) {
    assertThat(validate(told(START + calls)).verdict()).startsWith("ACCEPTED");
  }

  @ParameterizedTest
  @CsvSource({
    "a step_down; a publish t epoch=2, publish-before-role-change",
    "a step_down; b step_up; b create t; a create t, publish-before-role-change",
    "b create t; a drop t; b publish t epoch=2, publish-everything",
    "b create t; a publish t epoch=2; b drop t, publish-everything"
  })
  void isBrokenIfItIsUsedAfterAll(String calls, String obligation) {
    assertThat(validate(told(START + calls)).toString()).contains("BROKEN", obligation);
  }
}

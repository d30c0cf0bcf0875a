package dev.epochal.incident;

import static dev.epochal.incident.Logs.log;
import static dev.epochal.incident.Logs.told;
import static dev.epochal.incident.Logs.validate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OvertakenPickupsTest {
  private static final String START =
      told("a open leader; a set stable_epoch=1 stable_ts=1; b open follower");

  @Test
  void aFollowerMayAlwaysBeOneCheckpointBehind() {
    String run =
        START
            + checkpoint(2)
            + checkpoint(3)
            + adopts(2, 2)
            + checkpoint(4)
            + adopts(3, 3)
            + adopts(4, 4);

    assertThat(validate(run).verdict()).startsWith("ACCEPTED").contains("12 steps");
  }

  @Test
  void whatItAdoptsIsCompared() {
    assertThat(validate(START + checkpoint(2) + checkpoint(3) + adopts(2, 3)).verdict())
        .startsWith("REJECTED");
  }

  @Test
  void itMustHaveReplayedWhatThatCheckpointCoversAndNoMore() {
    String working =
        START
            + told(
                "b set stable_epoch=1; a create u; a publish u epoch=2; b create u; b publish u epoch=2");

    assertThat(
            validate(working + checkpoint(2) + created(3) + checkpoint(3) + adopts(2, 2)).verdict())
        .startsWith("ACCEPTED");
    assertThat(
            validate(working + created(2) + checkpoint(2) + checkpoint(3) + adopts(2, 2))
                .toString())
        .contains("BROKEN", "apply-before-adopting");
  }

  @Test
  void twoCheckpointsThatWaitAtOnceGiveNoVerdict() {
    String run =
        START + checkpoint(2) + checkpoint(3) + checkpoint(4) + adopts(2, 2) + adopts(3, 3);

    assertThat(validate(run).verdict())
        .startsWith("NO VERDICT")
        .contains("one deferred checkpoint");
  }

  @Test
  void aSettingOfOpenCounts() {
    String open = log("{'node':'a','call':'open_leader','precise_checkpoint':%s,'outcome':'ok'}");
    String refused = log("{'node':'a','call':'checkpoint','outcome':'EINVAL'}");

    assertThat(validate(open.formatted(true) + refused).verdict()).startsWith("BROKEN");
    assertThat(validate(open.formatted(false) + refused).verdict()).startsWith("REJECTED");
  }

  private static String created(int epoch) {
    return told("a create t; a publish t epoch=" + epoch);
  }

  private static String checkpoint(int epoch) {
    return told("a set stable_epoch=" + epoch)
        + log(
            "{'node':'a','call':'checkpoint','outcome':'ok','shared':{'seq':%d}}"
                .formatted(10 * epoch));
  }

  private static String adopts(int checkpoint, int epoch) {
    return log(
        "{'node':'b','call':'pickup','outcome':'ok','state':{'last':{'seq':%d,'epoch':%d}}}"
            .formatted(10 * checkpoint, epoch));
  }
}

package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.checkpointBegin;
import static dev.epochal.engine.Call.checkpointFinish;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.pickupBegin;
import static dev.epochal.engine.Call.pickupNext;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.publishBegin;
import static dev.epochal.engine.Call.publishFinish;
import static dev.epochal.engine.Call.stepDown;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Outcome.Kind.BLOCKED;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HalfDoneCallTest {
  private final Fixture leader = Fixture.leader().ok(Call.create("t"));

  @Test
  void halfDoneCheckpointHoldsTheCheckpointLock() {
    leader.ok(checkpointBegin());
    for (Call call :
        List.of(
            drop("t"),
            stepUp(),
            stepDown(),
            checkpoint(),
            checkpointBegin(),
            pickup(),
            pickupBegin())) {
      leader.refuses(call, BLOCKED, "checkpoint-lock");
    }
    leader.ok(
        Call.create("u"),
        publish("t", 2),
        write("t", 2),
        boundary(5),
        checkpointFinish(),
        drop("u"));
  }

  @Test
  void halfDonePublishHoldsTheSchemaLock() {
    leader.ok(publishBegin("t", 2));
    for (Call call :
        List.of(
            Call.create("t"),
            drop("t"),
            Call.dropNoWait("t"),
            publish("t", 2),
            boundary(5),
            checkpoint(),
            pickupBegin())) {
      leader.refuses(call, BLOCKED, "schema-lock");
    }
    leader.ok(write("t", 2), stableEpoch(2), publishFinish());
    assertThat(leader.entries("t")).extracting(Entry::epoch).containsExactly(2L);
  }

  @Test
  void dropThatDoesNotWaitIsBusyOnlyForAPartThatTheCheckpointHas() {
    leader
        .ok(publish("t", 2), Call.create("u"), stableEpoch(2), checkpointBegin())
        .refuses(Call.dropNoWait("t"), Outcome.Kind.EBUSY, "handle-busy")
        .ok(Call.dropNoWait("u"), checkpointFinish(), Call.dropNoWait("t"));
  }

  @Test
  void checkpointLockIsTestedFirst() {
    leader
        .ok(checkpointBegin(), publishBegin("t", 2))
        .refuses(drop("t"), BLOCKED, "checkpoint-lock")
        .refuses(checkpointFinish(), BLOCKED, "schema-lock");
  }

  @Test
  void nothingToContinueIsOkEvenUnderALock() {
    leader
        .ignores(publishFinish())
        .ok(publishBegin("t", 2))
        .ignores(checkpointFinish())
        .ignores(pickupNext());
  }

  @Test
  void refusalEndsAHalfDonePublish() {
    leader.ok(publishBegin("other", 2)).endsIn(publishFinish(), EINVAL, "nothing-to-publish");
    assertThat(leader.state().publishing()).isNull();
  }
}

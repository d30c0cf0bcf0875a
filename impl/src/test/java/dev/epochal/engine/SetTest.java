package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.close;
import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.set;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SetTest {
  private final Fixture leader = Fixture.leader().ok(stableEpoch(3), stableTs(3));

  @Test
  void acceptsNoValueAndEqualValues() {
    leader
        .ignores(set(Marks.EMPTY))
        .ignores(stableEpoch(3))
        .ignores(stableTs(3))
        .ok(boundary(3, 3));
  }

  @Test
  void refusesReservedValues() {
    for (Call call : List.of(stableEpoch(0), stableTs(-1), boundary(0), boundary(5, -1))) {
      leader.refuses(call, EINVAL, "reserved-value");
    }
  }

  @Test
  void onlyALeaderSetsTheBoundaryAndOnlyOnce() {
    leader.follower().refuses(boundary(5), EINVAL, "boundary-on-follower");
    leader.ok(boundary(5)).refuses(boundary(5), EINVAL, "boundary-already-set");
  }

  @Test
  void boundaryEpochNeedsATimestampAndEpochMode() {
    leader.refuses(set(Marks.EMPTY.withStepDownEpoch(5)), EINVAL, "boundary-epoch-alone");
    Fixture.legacyLeader()
        .refuses(
            set(boundary(5, 5).marks().withStableEpoch(1)),
            EINVAL,
            "boundary-epoch-in-legacy-mode");
  }

  @Test
  void stableValuesNeverMoveBack() {
    leader
        .refuses(stableEpoch(2), EINVAL, "stable-moves-back")
        .refuses(stableTs(2), EINVAL, "stable-moves-back");
  }

  @Test
  void lastCheckpointIsAFloorForALeaderOnly() {
    leader
        .ok(checkpoint(), close(), open(LEADER))
        .refuses(stableEpoch(2), EINVAL, "stable-below-checkpoint");
    leader.follower().ok(pickup(), stableEpoch(2));
  }

  @Test
  void boundaryCannotLieInThePast() {
    leader
        .refuses(boundary(2), EINVAL, "boundary-in-the-past")
        .refuses(boundary(5, 2), EINVAL, "boundary-below-stable-epoch")
        .refuses(
            set(boundary(5, 4).marks().withStableEpoch(5)), EINVAL, "boundary-below-stable-epoch")
        .ok(Call.create("t"), write("t", 9))
        .refuses(boundary(8), EINVAL, "boundary-in-the-past");
  }

  @Test
  void boundaryCapsLaterStableValues() {
    leader
        .ok(boundary(5, 5))
        .refuses(stableTs(6), EINVAL, "stable-past-boundary")
        .refuses(stableEpoch(6), EINVAL, "stable-epoch-past-boundary");
  }

  @Test
  void oneCallMayPassItsOwnBoundaryTimestamp() {
    assertThat(leader.ok(set(boundary(5).marks().withStableTs(6))).state().stableTs()).isEqualTo(6);
  }
}

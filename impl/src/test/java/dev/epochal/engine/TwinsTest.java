package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.pickupBegin;
import static dev.epochal.engine.Call.pickupNext;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.publishBegin;
import static dev.epochal.engine.Call.publishFinish;
import static dev.epochal.engine.Call.stepDown;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.ENOENT;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.epochal.engine.twins.Twins;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TwinsTest {
  private static Rules twin(String name) {
    assertThat(Twins.names()).contains(name);
    return Twins.named(name).orElseThrow();
  }

  /** A follower with an unpublished create, and a checkpoint at epoch 5 to pick up. */
  private static Fixture behindACheckpoint(String twin) {
    return Fixture.leader()
        .ok(stableEpoch(5), checkpoint())
        .follower(twin(twin))
        .ok(stableEpoch(1), Call.create("t"));
  }

  @Test
  void stepUpByCheckpointEpochLosesAPublishedTable() {
    Fixture node = Fixture.opened(FOLLOWER, twin("step-up-by-checkpoint-epoch"));
    node.ok(
        stableEpoch(1), Call.create("t"), publish("t", 2), stepUp(), stableEpoch(2), checkpoint());
    assertThat(node.shared()).isEmpty();
  }

  @Test
  void noCheckpointFloorStrandsAnEntry() {
    behindACheckpoint("no-checkpoint-floor")
        .ok(pickup(), publish("t", 5))
        .panics(stepUp(), "stale-entry");
  }

  @Test
  void pruneBeforeRecordStrandsAPublishBetweenTheTwo() {
    behindACheckpoint("prune-before-record")
        .ok(pickupBegin(), pickupNext(), publish("t", 3), pickupNext())
        .panics(stepUp(), "stale-entry");
  }

  @Test
  void recordBeforePruneStrandsAPublishThatReadTheOldEpoch() {
    behindACheckpoint("record-before-prune")
        .ok(pickupBegin(), publishBegin("t", 3), pickupNext(), pickupNext(), publishFinish())
        .panics(stepUp(), "stale-entry");
  }

  @Test
  void recordBeforePruneLockedPublishesInOneStep() {
    Fixture node = behindACheckpoint("record-before-prune-locked").ok(pickupBegin(), pickupNext());
    node.refuses(publishBegin("t", 3), EINVAL, "not-above-checkpoint");
    assertThat(node.ok(publishBegin("t", 6)).state().publishing()).isNull();
  }

  @Test
  void noEpochBoundaryClaimsAWindowCreateThatItLacks() {
    Fixture node = Fixture.opened(LEADER, twin("no-epoch-boundary"));
    node.ok(
        stableEpoch(1),
        boundary(5, 5),
        Call.create("t"),
        publish("t", 5),
        stableEpoch(5),
        stableTs(5),
        checkpoint(),
        stepDown());
    assertThat(node.store.newest()).isEqualTo(new Checkpoint(1, 5, 5, Map.of()));
  }

  @Test
  void unknownNameHasNoTwin() {
    assertThat(Twins.named("current-ish")).isEmpty();
  }

  @Test
  void twinCanPlaceAGuardByName() {
    Guards guards = Guards.of(Guard.when("old", EINVAL, true));
    Guard added = Guard.when("new", EBUSY, true);
    assertThat(guards.before("old", added).outcome().guard()).isEqualTo("new");
    assertThat(guards.after("old", added).outcome().guard()).isEqualTo("old");
    assertThat(guards.then(added).without("old").outcome().guard()).isEqualTo("new");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> guards.without("odl"))
        .withMessageContaining("odl");
  }

  @Test
  void twinCanGiveARefusalAnEffect() {
    Rules leaky =
        new Rules() {
          @Override
          public void refusalEffect(State state, Call call, Outcome refusal) {
            state.setModified(true);
          }
        };
    Fixture node = Fixture.opened(FOLLOWER, leaky);
    node.endsIn(drop("t"), ENOENT, "no-such-table");
    assertThat(node.state().modified()).isTrue();
  }
}

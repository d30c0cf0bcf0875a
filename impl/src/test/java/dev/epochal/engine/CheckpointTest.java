package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.checkpointBegin;
import static dev.epochal.engine.Call.checkpointFinish;
import static dev.epochal.engine.Call.close;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  private final Fixture leader = Fixture.leader();

  @Test
  void sharesWhatIsPublishedAndStable() {
    leader.ok(
        Call.create("t"),
        publish("t", 2),
        Call.create("later"),
        publish("later", 3),
        Call.create("unpublished"));
    leader.ok(write("t", 5), write("t", 6), stableEpoch(2), stableTs(5), checkpoint());
    assertThat(leader.store.newest())
        .isEqualTo(new Checkpoint(1, 5, 2, Map.of("t", new StoredTable(1, Set.of(5L)))));
    assertThat(leader.table("t").stable()).isEqualTo(new Part(1, Set.of(5L), Set.of(6L), false, 2));
    assertThat(leader.state().queue()).containsOnlyKeys("later", "unpublished");
  }

  @Test
  void isSkippedWithNothingNewOrOnAFollower() {
    leader.ok(checkpoint()).ignores(checkpoint()).follower().ignores(checkpoint());
    assertThat(leader.ok(stableEpoch(2), checkpoint()).store.newest().sequence()).isEqualTo(2);
  }

  @Test
  void legacyModeDrainsEverythingAndCarriesTheEpoch() {
    leader.ok(checkpoint(), close(), open(LEADER), Call.create("t"), write("t", 9), checkpoint());
    assertThat(leader.store.newest())
        .isEqualTo(new Checkpoint(2, NONE, 1, Map.of("t", new StoredTable(1, Set.of(9L)))));
    assertThat(leader.ok(drop("t"), checkpoint()).shared()).isEmpty();
  }

  @Test
  void leavesWhatCameAfterBegin() {
    Fixture node =
        Fixture.legacyLeader()
            .ok(
                Call.create("t"),
                checkpointBegin(),
                Call.create("late"),
                write("t", 4),
                checkpointFinish());
    assertThat(node.shared()).isEqualTo(Map.of("t", new StoredTable(1, Set.of())));
    assertThat(node.state().queue()).containsOnlyKeys("late");
  }

  @Test
  void panicsOnStableRowsOfAnUncoveredTable() {
    leader
        .ok(Call.create("t"), write("t", 2), checkpoint(), stableTs(2))
        .panics(checkpoint(), "stable-rows-unpublished");
  }

  @Test
  void panicsBelowTheLastEpoch() {
    leader
        .ok(stableEpoch(5), checkpoint())
        .follower()
        .ok(stableEpoch(2), pickup(), stepUp())
        .panics(checkpoint(), "checkpoint-epoch-regresses");
  }

  @Test
  void panicsWhenItOwesAReplacedTable() {
    leader.ok(
        Call.create("t"),
        publish("t", 2),
        drop("t"),
        publish("t", 3),
        Call.create("t"),
        checkpoint());
    leader.ok(stableEpoch(2)).panics(checkpoint(), "dropped-and-recreated");
  }

  @Test
  void overlooksARecreateThatCameAfterBegin() {
    leader.ok(Call.create("t"), publish("t", 2), drop("t"), publish("t", 3), stableEpoch(2));
    assertThat(leader.ok(checkpointBegin(), Call.create("t"), checkpointFinish()).shared())
        .containsOnlyKeys("t");
  }

  @Test
  void panicsInsideAnUnbuiltLifetime() {
    unbuiltLifetime().ok(stableEpoch(2)).panics(checkpoint(), "unbuilt-table-owed");
  }

  @Test
  void discardsAWholeUnbuiltLifetime() {
    assertThat(unbuiltLifetime().ok(stableEpoch(3), checkpoint()).state().queue()).isEmpty();
    assertThat(leader.shared()).isEmpty();
  }

  @Test
  void parksAnUnbuiltCreateIfTheWindowIsOpenAtFinish() {
    Fixture node =
        unbuiltLifetime().ok(stableEpoch(2), checkpointBegin(), boundary(5), checkpointFinish());
    assertThat(node.entries("t")).extracting(Entry::epoch).containsExactly(2L, 3L);
  }

  private Fixture unbuiltLifetime() {
    return leader
        .follower()
        .ok(
            stableEpoch(1),
            Call.create("t"),
            publish("t", 2),
            drop("t"),
            publish("t", 3),
            stepUp());
  }
}

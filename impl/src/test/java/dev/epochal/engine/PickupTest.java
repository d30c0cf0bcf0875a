package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class PickupTest {
  private final Fixture leader =
      Fixture.leader()
          .ok(
              Call.create("t"),
              publish("t", 2),
              write("t", 5),
              stableEpoch(2),
              stableTs(5),
              checkpoint());
  private final Fixture follower = leader.follower().ok(stableEpoch(1));

  @Test
  void adoptsAndPrunesWhatTheCheckpointCovers() {
    follower
        .ok(
            Call.create("t"),
            publish("t", 2),
            write("t", 5),
            write("t", 6),
            Call.create("local"),
            pickup())
        .ignores(pickup());
    assertThat(follower.table("t"))
        .isEqualTo(new Table(Set.of(6L), new Part(1, Set.of(5L), Set.of(), false, NONE)));
    assertThat(follower.state().tables()).containsOnlyKeys("t", "local");
    assertThat(follower.state().queue()).containsOnlyKeys("local");
  }

  @Test
  void skipsATableThatTheNodeHasDroppedOrRecreated() {
    follower.ok(Call.create("t"), publish("t", 2), drop("t"), publish("t", 3), pickup());
    assertThat(follower.state().tables()).isEmpty();
    leader.ok(stableTs(6), checkpoint());
    assertThat(follower.ok(Call.create("t"), pickup()).table("t")).isEqualTo(Table.EMPTY);
  }

  @Test
  void doesNothingOnALeader() {
    follower.ok(stepUp()).ignores(pickup());
  }

  @Test
  void refusesAnOlderCheckpoint() {
    Outcome outcome = follower.ok(pickup()).core.apply(pickup(), new MemoryStore(), () -> 1);
    assertThat(outcome)
        .extracting(Outcome::kind, Outcome::guard)
        .containsExactly(EINVAL, "older-checkpoint");
  }

  @Test
  void panicsOnAnotherIncarnation() {
    follower.ok(pickup());
    leader.ok(drop("t"), Call.create("t"), publish("t", 3), stableEpoch(3), checkpoint());
    follower.panics(pickup(), "stable-id-mismatch");
  }

  @Test
  void panicsOnACheckpointWithoutAnEpoch() {
    Fixture.legacyLeader()
        .ok(checkpoint())
        .follower()
        .ok(stableEpoch(1))
        .panics(pickup(), "epochless-checkpoint");
  }
}

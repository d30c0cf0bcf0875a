package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.UNPUBLISHED;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PublishTest {
  private final Fixture leader = Fixture.leader().ok(Call.create("t"));

  @Test
  void stampsEveryUnpublishedEntryAndThePart() {
    leader
        .ok(publish("t", 2), drop("t"), Call.create("t"), publish("t", 4))
        .ignores(publish("t", 4));
    assertThat(leader.entries("t")).extracting(Entry::epoch).containsExactly(2L, 4L, 4L);
    assertThat(leader.table("t").stable().createEpoch()).isEqualTo(4);
  }

  @Test
  void refusesReservedAndStableEpochs() {
    leader
        .refuses(publish("t", NONE), EINVAL, "reserved-epoch")
        .refuses(publish("t", UNPUBLISHED), EINVAL, "reserved-epoch")
        .refuses(publish("t", 1), EINVAL, "not-above-stable");
  }

  @Test
  void reportsOffendingValuesUnsigned() {
    assertThat(leader.ok(stableEpoch(-2)).apply(publish("t", 7)).values())
        .isEqualTo(Map.of("epoch", "7", "stableEpoch", "18446744073709551614"));
  }

  @Test
  void needsAnEntry() {
    leader.refuses(publish("other", 2), EINVAL, "nothing-to-publish");
  }

  @Test
  void panicsWithoutEpochs() {
    Fixture.legacyLeader().ok(Call.create("t")).panics(publish("t", 2), "publish-in-legacy-mode");
    Fixture.legacyLeader()
        .ok(Call.create("t"), stableEpoch(1))
        .panics(publish("t", 2), "created-before-epochs");
  }

  @Test
  void panicsBelowAnEarlierPublish() {
    leader.ok(publish("t", 3)).panics(publish("t", 2), "published-in-the-future");
  }

  @Test
  void keepsOperationsOnTheirSideOfTheBoundary() {
    leader
        .ok(boundary(5, 5), Call.create("window"))
        .refuses(publish("window", 5), EINVAL, "window-op-below-boundary")
        .refuses(publish("t", 6), EINVAL, "earlier-op-above-boundary")
        .ok(publish("window", 6), publish("t", 5));
  }

  @Test
  void followerMustClearTheAdoptedEpoch() {
    leader
        .ok(stableEpoch(5), checkpoint())
        .follower()
        .ok(stableEpoch(1), pickup(), Call.create("u"))
        .refuses(publish("u", 5), EINVAL, "not-above-checkpoint")
        .ok(publish("u", 6));
  }
}

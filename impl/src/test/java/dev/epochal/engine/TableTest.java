package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.UNPUBLISHED;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.ENOENT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Fixture leader = Fixture.leader();

  @Test
  void leaderBuildsAHeldPartAndQueuesTheCreateOnce() {
    leader.ok(Call.create("t")).ignores(Call.create("t"));
    assertThat(leader.table("t").stable()).isEqualTo(new Part(1, Set.of(), Set.of(), true, NONE));
    assertThat(leader.entries("t"))
        .containsExactly(new Entry(Entry.Kind.CREATE, UNPUBLISHED, 1, false, false));
  }

  @Test
  void followerAndWindowCreatesBuildNothing() {
    assertThat(leader.follower().ok(Call.create("t")).entries("t"))
        .containsExactly(new Entry(Entry.Kind.CREATE, UNPUBLISHED, 0, false, true));
    assertThat(leader.ok(boundary(5), Call.create("t")).entries("t"))
        .containsExactly(new Entry(Entry.Kind.CREATE, UNPUBLISHED, 0, true, false));
    assertThat(leader.table("t")).isEqualTo(Table.EMPTY);
  }

  @Test
  void dropCancelsAnUnpublishedCreateInEpochModeOnly() {
    assertThat(leader.ok(Call.create("t"), drop("t")).state().queue()).isEmpty();
    assertThat(Fixture.legacyLeader().ok(Call.create("t"), drop("t")).entries("t"))
        .extracting(Entry::kind)
        .containsExactly(Entry.Kind.CREATE, Entry.Kind.REMOVE);
  }

  @Test
  void refusesCallsOnAMissingTable() {
    leader
        .refuses(drop("t"), ENOENT, "no-such-table")
        .refuses(write("t", 5), ENOENT, "no-such-table");
  }

  @Test
  void leaderCannotUseATableThatStepUpLeftUnbuilt() {
    Fixture node = leader.follower().ok(Call.create("t"));
    // A pickup in legacy mode empties the queue, so the step-up finds no CREATE to build from.
    leader.ok(checkpoint());
    node.ok(pickup(), stableEpoch(1), stepUp())
        .refuses(drop("t"), ENOENT, "no-stable-part")
        .refuses(write("t", 5), ENOENT, "no-stable-part");
  }

  @Test
  void rowsBlockADropOnALeaderOnly() {
    leader.ok(Call.create("t"), write("t", 5)).refuses(drop("t"), EBUSY, "unsaved-rows");
    leader.follower().ok(Call.create("t"), write("t", 5), drop("t"));
  }

  @Test
  void commitsMustPassTheStableTimestampAndTheBoundary() {
    leader.ok(Call.create("t")).refuses(write("t", 1), EINVAL, "commit-not-above-stable");
    leader.ok(boundary(5)).refuses(write("t", 5), EINVAL, "commit-not-above-boundary");
  }

  @Test
  void windowWriteGoesToBothParts() {
    leader.ok(Call.create("t"), write("t", 3), boundary(5), write("t", -2), write("t", 6));
    assertThat(leader.table("t").ingest()).containsExactly(6L, -2L);
    assertThat(leader.table("t").stable().unsaved()).containsExactly(3L, 6L, -2L);
    assertThat(leader.state().durableTs()).isEqualTo(-2L);
  }
}

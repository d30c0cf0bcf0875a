package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.checkpointFinish;
import static dev.epochal.engine.Call.close;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.stepDown;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.UNPUBLISHED;
import static dev.epochal.engine.Fixture.boundary;
import static dev.epochal.engine.Fixture.stableEpoch;
import static dev.epochal.engine.Fixture.stableTs;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoleTest {
  private final Fixture leader = Fixture.leader();

  @Test
  void stepUpBuildsQueuedCreatesAndMovesIngestRows() {
    Fixture node =
        leader
            .follower()
            .ok(stableEpoch(1), Call.create("t"), publish("t", 2), write("t", 5), stepUp())
            .ignores(stepUp());
    assertThat(node.table("t"))
        .isEqualTo(new Table(Set.of(), new Part(1, Set.of(), Set.of(5L), true, 2)));
    assertThat(node.entries("t")).containsExactly(new Entry(Entry.Kind.CREATE, 2, 1, false, false));
  }

  @Test
  void legacyStepUpRebuildsTheQueueFromTheTables() {
    Fixture node =
        leader.follower().ok(Call.create("gone"), drop("gone"), Call.create("t"), stepUp());
    assertThat(node.state().queue())
        .isEqualTo(Map.of("t", List.of(new Entry(Entry.Kind.CREATE, UNPUBLISHED, 1, false, true))));
  }

  @Test
  void stepDownLosesUnsavedRowsAndKeepsTheQueue() {
    leader.ok(Call.create("t"), write("t", 5), stepDown()).ignores(stepDown());
    assertThat(leader.table("t").stable().unsaved()).isEmpty();
    assertThat(leader.entries("t")).hasSize(1);
  }

  @Test
  void plannedStepDownClearsTheBoundary() {
    NodeState state = leader.ok(boundary(1, 1), checkpoint(), stepDown()).state();
    assertThat(state)
        .extracting(NodeState::role, NodeState::stepDownTs, NodeState::stepDownEpoch)
        .containsExactly(FOLLOWER, NONE, NONE);
  }

  @Test
  void plannedStepDownNeedsBothStableValuesAndACheckpointAtTheBoundary() {
    Fixture.leader().ok(boundary(5, 5)).panics(stepDown(), "stable-ts-off-boundary");
    Fixture.leader().ok(boundary(1, 5)).panics(stepDown(), "stable-epoch-off-boundary");
    Fixture.leader().ok(boundary(1, 1)).panics(stepDown(), "no-final-checkpoint");
  }

  @Test
  void legacyStepDownLeavesNoBuiltCreateBehind() {
    Fixture.legacyLeader()
        .ok(Call.create("t"), boundary(1), stableTs(1))
        .panics(stepDown(), "built-create-left-behind");
  }

  @Test
  void stepDownLeavesNoUnbuiltCreateWithinTheBoundary() {
    leader
        .follower()
        .ok(
            stableEpoch(1),
            Call.create("t"),
            publish("t", 2),
            drop("t"),
            stepUp(),
            boundary(1, 2),
            stableTs(1),
            stableEpoch(2))
        .panics(stepDown(), "window-create-claimed");
  }

  @Test
  void stepDownNoticesAWindowCreateThatWasBuilt() {
    Rules buildsWithoutNotingTheId =
        new Rules() {
          @Override
          public void createEffect(State state, String table, IdSource ids) {
            Rules.super.createEffect(state, table, ids);
            state.tables().put(table, Table.EMPTY.withStable(newPart(state, ids.next())));
          }
        };
    Fixture.opened(LEADER, buildsWithoutNotingTheId)
        .ok(stableTs(1), boundary(1), Call.create("t"))
        .panics(stepDown(), "window-create-was-built");
  }

  @Test
  void onlyOpenAndCloseAreValidOnAClosedCore() {
    assertThatIllegalStateException().isThrownBy(() -> leader.apply(open(LEADER)));
    leader.ok(close(), close());
    assertThatIllegalStateException().isThrownBy(() -> leader.apply(checkpointFinish()));
  }
}

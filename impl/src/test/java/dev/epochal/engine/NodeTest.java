package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.ENOENT;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class NodeTest {
  private final MemoryStore store = new MemoryStore();
  private final IdSource ids = IdSource.random();

  @Test
  void followerSeesWhatTheLeaderShared() {
    try (Node leader = Node.open(LEADER, store, ids);
        Node follower = Node.open(FOLLOWER, store, ids)) {
      leader.set(Marks.EMPTY.withStableEpoch(1));
      leader.create("orders");
      leader.publish("orders", 2);
      leader.write("orders", 10);
      leader.set(Marks.EMPTY.withStableEpoch(2).withStableTs(10));
      leader.checkpoint();
      follower.pickup();
      assertThat(follower.snapshot().orElseThrow().tables().get("orders").stable().saved())
          .containsExactly(10L);
      assertThat(follower.read("orders", 10)).isTrue();
      assertThat(follower.read("orders", 11)).isFalse();
      assertThatThrownBy(() -> follower.read("other", 10)).isInstanceOf(RefusedException.class);
    }
  }

  @Test
  void refusalIsTypedAndLeavesTheNodeOpen() {
    Node node = Node.open(LEADER, store, ids);
    assertThatThrownBy(() -> node.drop("t"))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal ->
                assertThat(List.of(refusal.kind(), refusal.guard(), refusal.values()))
                    .isEqualTo(List.of(ENOENT, "no-such-table", Map.of("table", "t"))));
    assertThat(node.snapshot()).isPresent();
  }

  @Test
  void panicClosesTheNode() {
    Node node = Node.open(LEADER, store, ids);
    assertThatThrownBy(() -> node.publish("t", 2))
        .isInstanceOf(PanicException.class)
        .hasMessageContaining("publish-in-legacy-mode");
    assertThatIllegalStateException().isThrownBy(node::checkpoint).withMessageContaining("closed");
  }

  @Test
  void stepThatBreaksHalfWayClosesTheNode() {
    Node node = Node.open(FOLLOWER, store, () -> 0);
    node.create("t");
    assertThatIllegalStateException().isThrownBy(node::stepUp).withMessageContaining("id source");
    assertThat(node.snapshot()).isEmpty();
  }

  @Test
  void recordingOfRacingThreadsReplaysOnACore() throws Exception {
    List<Step> steps = new ArrayList<>();
    Node node = Node.open(LEADER, store, ids, Rules.CURRENT, steps::add);
    node.set(Marks.EMPTY.withStableEpoch(1).withStableTs(1));
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      for (Future<Object> done :
          threads.invokeAll(List.of(churn(node, "a"), churn(node, "b"), churn(node, "c")))) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }

    Core core = new Core(Rules.CURRENT);
    MemoryStore replayed = new MemoryStore();
    for (Step step : steps) {
      assertThat(core.apply(step.call(), replayed, step.ids().iterator()::next))
          .isEqualTo(step.outcome());
      if (step.written() != null) {
        assertThat(replayed.newest()).isEqualTo(step.written());
      }
    }
    assertThat(core.snapshot()).isEqualTo(node.snapshot());
    assertThat(steps.get(0).read()).isEqualTo(Checkpoint.EMPTY);
    assertThat(steps).anyMatch(step -> store.newest().equals(step.written()));
  }

  private static Callable<Object> churn(Node node, String prefix) {
    return Executors.callable(
        () -> {
          for (int i = 0; i < 50; i++) {
            node.create(prefix + i);
            node.publish(prefix + i, 2);
            node.write(prefix + i, 2);
            node.checkpoint();
          }
        });
  }
}

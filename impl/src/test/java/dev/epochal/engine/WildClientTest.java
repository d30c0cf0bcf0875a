package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.PANIC;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WildClientTest {
  private static final int CALLS = 1500;

  @Property(seed = "1", tries = 30)
  void refusalChangesNothingAndPanicSharesNothing(@ForAll long seed) {
    WildClient client = new WildClient(seed);
    List<Fixture> nodes = twoNodes();
    for (int i = 0; i < CALLS; i++) {
      Fixture node = nodes.get(i % 2);
      Optional<NodeState> before = node.core.snapshot();
      Checkpoint shared = node.store.newest();
      Call call = client.next(before.isPresent());
      Outcome outcome = node.apply(call);
      if (outcome.kind() == PANIC) {
        assertThat(node.core.snapshot()).isEmpty();
      } else if (!outcome.isOk() && call.op() != Op.PUBLISH_FINISH) {
        assertThat(node.core.snapshot()).as("after %s", call).isEqualTo(before);
      }
      if (!outcome.isOk()) {
        assertThat(node.store.newest()).isEqualTo(shared);
      }
    }
  }

  @Property(seed = "2", tries = 30)
  void copyIsIndependentAndBehavesAlike(@ForAll long seed) {
    WildClient client = new WildClient(seed);
    List<Fixture> nodes = twoNodes();
    for (int i = 0; i < CALLS; i++) {
      Fixture node = nodes.get(i % 2);
      Optional<NodeState> before = node.core.snapshot();
      Call call = client.next(before.isPresent());
      long id = i + 1L;
      Core copy = node.core.copy();
      Outcome onCopy = copy.apply(call, new MemoryStore(node.store.newest()), () -> id);
      assertThat(node.core.snapshot()).isEqualTo(before);
      assertThat(node.core.apply(call, node.store, () -> id)).isEqualTo(onCopy);
      assertThat(node.core.snapshot()).isEqualTo(copy.snapshot());
    }
  }

  private static List<Fixture> twoNodes() {
    Fixture first = Fixture.legacyLeader();
    return List.of(first, first.follower());
  }
}

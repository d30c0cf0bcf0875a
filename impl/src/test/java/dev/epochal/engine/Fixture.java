package dev.epochal.engine;

import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.set;
import static dev.epochal.engine.Outcome.Kind.PANIC;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A core and its store, with assertions that read like a scenario. */
final class Fixture {
  final Core core;
  final CheckpointStore store;
  private final AtomicLong ids;

  Fixture(Rules rules, CheckpointStore store, AtomicLong ids) {
    this.core = new Core(rules);
    this.store = store;
    this.ids = ids;
  }

  static Fixture opened(Role role, Rules rules) {
    return new Fixture(rules, new MemoryStore(), new AtomicLong()).ok(open(role));
  }

  static Fixture legacyLeader() {
    return opened(LEADER, Rules.CURRENT);
  }

  /** A leader whose stable epoch and timestamp are both 1. */
  static Fixture leader() {
    return legacyLeader().ok(stableEpoch(1), stableTs(1));
  }

  /** A follower in legacy mode on the same store. */
  Fixture follower() {
    return follower(Rules.CURRENT);
  }

  Fixture follower(Rules rules) {
    return new Fixture(rules, store, ids).ok(open(FOLLOWER));
  }

  static Call stableEpoch(long epoch) {
    return set(Marks.EMPTY.withStableEpoch(epoch));
  }

  static Call stableTs(long ts) {
    return set(Marks.EMPTY.withStableTs(ts));
  }

  static Call boundary(long ts) {
    return set(Marks.EMPTY.withStepDownTs(ts));
  }

  static Call boundary(long ts, long epoch) {
    return set(Marks.EMPTY.withStepDownTs(ts).withStepDownEpoch(epoch));
  }

  Outcome apply(Call call) {
    return core.apply(call, store, ids::incrementAndGet);
  }

  Fixture ok(Call... calls) {
    for (Call call : calls) {
      assertThat(apply(call)).as("%s", call).isEqualTo(Outcome.OK);
    }
    return this;
  }

  Fixture ignores(Call call) {
    NodeState before = state();
    assertThat(ok(call).state()).isEqualTo(before);
    return this;
  }

  Fixture refuses(Call call, Outcome.Kind kind, String guard) {
    NodeState before = state();
    endsIn(call, kind, guard);
    assertThat(state()).isEqualTo(before);
    return this;
  }

  void panics(Call call, String guard) {
    Checkpoint before = store.newest();
    endsIn(call, PANIC, guard);
    assertThat(core.snapshot()).isEmpty();
    assertThat(store.newest()).isEqualTo(before);
  }

  void endsIn(Call call, Outcome.Kind kind, String guard) {
    assertThat(apply(call)).extracting(Outcome::kind, Outcome::guard).containsExactly(kind, guard);
  }

  NodeState state() {
    return core.snapshot().orElseThrow();
  }

  Table table(String name) {
    return state().tables().get(name);
  }

  List<Entry> entries(String table) {
    return state().queue().getOrDefault(table, List.of());
  }

  Map<String, StoredTable> shared() {
    return store.newest().tables();
  }
}

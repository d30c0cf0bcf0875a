import dev.epochal.engine.*;
import dev.epochal.engine.store.*;
import dev.epochal.engines.Engine;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.junit.Conformance;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The Java of the manual. The method library and the classes Example and MyEngineTest are quoted
 * from it.
 */
public class Examples {
  public static void main(String[] arguments) throws Throwable {
    library();
    new Core(new Example()).apply(Call.of(Op.OPEN_LEADER), new MemoryStore(), IdSource.random());
    run(new MyEngineTest().conforms());
    run(Conformance.ofEngine(OwnEngine::new).scopes("two-leaders").tests());
    System.exit(0);
  }

  static void run(Stream<DynamicTest> tests) throws Throwable {
    for (DynamicTest test : tests.toList()) {
      test.getExecutable().execute();
      System.out.println("passed " + test.getDisplayName());
    }
  }

  static void library() throws Exception {
    CheckpointStore store = FolderStore.open(Path.of("shared")); // or new MemoryStore()
    IdSource ids = IdSource.random();

    try (Node leader = Node.open(Role.LEADER, store, ids);
        Node follower = Node.open(Role.FOLLOWER, store, ids)) {
      leader.set(Marks.EMPTY.withStableEpoch(1));
      leader.create("orders");
      leader.publish("orders", 2);
      leader.write("orders", 10);
      leader.set(Marks.EMPTY.withStableEpoch(2).withStableTs(10));
      leader.checkpoint();
      follower.pickup();
      System.out.println(follower.snapshot().orElseThrow().tables());
    }
  }

  /** The manual names these without an example, so they only have to compile. */
  static void mentioned(Core core, Node node, RefusedException refused, PanicException panic) {
    Conformance.of(new Example()).proposals("hardened").cache(Path.of("cache"));
    Conformance.ofDriver("./my-driver", Duration.ofSeconds(5));
    node.dropNoWait("orders");
    List.of(
        core.copy(),
        core.snapshot(),
        refused.kind(),
        refused.guard(),
        refused.values(),
        panic.guard());
    List.of(
        Engine.Copyable.class, StepListener.class, Step.class, StoreException.class, Epochs.class);
    List.of(Call.of(Op.PICKUP_STRICT), Op.CHECKPOINT_BEGIN, Op.CHECKPOINT_FINISH, Op.PICKUP_BEGIN);
    List.of(
        Op.PICKUP_NEXT, Op.PICKUP_DEFER, Op.PUBLISH_BEGIN, Op.PUBLISH_FINISH, Outcome.Kind.BLOCKED);
  }
}

class OwnEngine implements Engine {
  private final MemoryStore store = new MemoryStore();
  private final Map<String, Core> cores = new HashMap<>();

  @Override
  public Observation apply(Move move, long id) {
    Core core = cores.computeIfAbsent(move.node(), name -> new Core(Rules.CURRENT));
    Outcome outcome = core.apply(move.call(), store, () -> id);
    return new Observation(
        outcome.kind(), outcome.guard(), core.snapshot().orElse(null), store.newest());
  }

  @Override
  public boolean knows(Op op) {
    return true;
  }
}

class Example implements Rules {
  @Override // Edit guards by name: without, before, after, then.
  public Guards stepUpGuards(State state, Checkpoint newest) {
    boolean behind = newest.sequence() != state.last().sequence();
    Guard guard =
        Guard.when("not-newest", Outcome.Kind.EINVAL, behind, "newest", newest.sequence());
    return Rules.super.stepUpGuards(state, newest).before("stale-entry", guard);
  }

  @Override // Wrap an effect.
  public void stepDownEffect(State state) {
    Rules.super.stepDownEffect(state);
    state.clearQueue();
  }

  @Override // Regroup phases. A Node then takes its real locks this way too.
  public List<PickupHold> pickupHolds() {
    return List.of(
        PickupHold.locked(PickupPhase.MERGE),
        PickupHold.unlocked(PickupPhase.RECORD, PickupPhase.PRUNE));
  }
}

class MyEngineTest {
  @TestFactory
  Stream<DynamicTest> conforms() {
    return Conformance.ofDriver("./my-driver").scopes("window", "restart").budget(2000, 1).tests();
  }
}

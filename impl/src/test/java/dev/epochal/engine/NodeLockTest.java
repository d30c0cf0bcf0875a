package dev.epochal.engine;

import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Outcome.Kind.BLOCKED;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.epochal.engine.twins.Twins;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Lincheck picks calls for two threads on one node, and explores their interleavings. */
@Tag("slow")
@Tag("long")
public class NodeLockTest {
  @Test
  void followerNeverStrandsAnEntry() {
    explore(Follower.class);
  }

  @Test
  void checkerFindsTheRaceInPruneBeforeRecord() {
    assertThatThrownBy(() -> explore(PruningFollower.class))
        .isInstanceOf(LincheckAssertionError.class)
        .hasMessageContainingAll("stranded", "pickup()", "publish()");
  }

  @Test
  void leadersCallsWaitForTheirLocks() {
    explore(Leader.class);
  }

  private static void explore(Class<? extends Subject> subject) {
    new ModelCheckingOptions()
        .iterations(12)
        .invocationsPerIteration(150)
        .threads(2)
        .actorsPerThread(2)
        .actorsBefore(0)
        .actorsAfter(0)
        // A call of several steps is not linearizable by design, so Subject judges the run instead.
        .verifier(EpsilonVerifier.class)
        // The search is spent on where the locks let a thread in, not on the inside of a step.
        .addGuarantee(forClasses(Core.class.getName()).allMethods().treatAsAtomic())
        .addGuarantee(
            forClasses(
                    name ->
                        name.startsWith("dev.epochal.")
                            && !name.startsWith(Node.class.getName())
                            && !name.equals(Core.class.getName()))
                .allMethods()
                .ignore())
        .check(subject);
  }

  /** A node in epoch mode with an unpublished table, on a store with a checkpoint at epoch 5. */
  public abstract static class Subject {
    private static final Checkpoint SHARED = new Checkpoint(1, 5, 5, Map.of());

    final Node node;
    private final Rules rules;
    private final List<Step> steps = new ArrayList<>();

    Subject(Role role, Rules rules, long stableEpoch) {
      this.rules = rules;
      node = Node.open(role, new MemoryStore(SHARED), () -> 1, rules, steps::add);
      node.set(Marks.EMPTY.withStableEpoch(stableEpoch).withStableTs(5));
      node.create("t");
    }

    @Validate
    public void recordingReplaysAndNoEntryIsStranded() {
      Core core = new Core(rules);
      MemoryStore store = new MemoryStore(SHARED);
      for (Step step : steps) {
        check(step.outcome().kind() != BLOCKED, "ran without its lock", step);
        check(core.apply(step.call(), store, () -> 1).equals(step.outcome()), "no replay", step);
      }
      check(core.snapshot().equals(node.snapshot()), "the replay ends elsewhere", steps);
      NodeState state = node.snapshot().orElseThrow();
      for (Entry entry : state.queue().getOrDefault("t", List.of())) {
        check(above(entry.epoch(), state.last().epoch()), "stranded", entry);
      }
    }

    private static void check(boolean condition, String failure, Object culprit) {
      if (!condition) {
        throw new IllegalStateException(failure + ": " + culprit);
      }
    }
  }

  public static class Follower extends Subject {
    public Follower() {
      this(Rules.CURRENT);
    }

    Follower(Rules rules) {
      super(FOLLOWER, rules, 1);
    }

    @Operation
    public void pickup() {
      node.pickup();
    }

    @Operation
    public void publish() {
      node.publish("t", 3);
    }

    @Operation
    public void create() {
      node.create("t");
    }

    @Operation
    public void drop() {
      node.drop("t");
    }
  }

  public static class PruningFollower extends Follower {
    public PruningFollower() {
      super(Twins.named("prune-before-record").orElseThrow());
    }
  }

  public static class Leader extends Subject {
    public Leader() {
      super(LEADER, Rules.CURRENT, 5);
    }

    @Operation
    public void checkpoint() {
      node.checkpoint();
    }

    @Operation
    public void publish() {
      node.publish("t", 6);
    }

    @Operation
    public void write() {
      node.write("t", 9);
    }

    @Operation
    public void drop() {
      node.drop("t");
    }

    @Operation
    public void setBoundary() {
      node.set(Marks.EMPTY.withStepDownTs(9));
    }
  }
}

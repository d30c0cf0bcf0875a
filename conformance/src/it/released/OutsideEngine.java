import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Core;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.MemoryStore;
import dev.epochal.engine.Node;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.engine.Rules;
import dev.epochal.engine.store.FolderStore;
import dev.epochal.engines.Engine;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.junit.Conformance;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;

/** A user's engine. It is compiled against the released jar, and run on today's. */
public final class OutsideEngine implements Engine {
  private final MemoryStore store = new MemoryStore();
  private final Map<String, Core> cores = new HashMap<>();

  @Override
  public Observation apply(Move move, long id) {
    Core core = cores.computeIfAbsent(move.node(), name -> new Core(Rules.CURRENT));
    Outcome outcome = core.apply(move.call(), store, () -> id);
    NodeState node = core.snapshot().map(OutsideEngine::rebuilt).orElse(null);
    return new Observation(outcome.kind(), outcome.guard(), node, store.newest());
  }

  /** Writes a store with "write FOLDER". With "check FOLDER", reads it and checks the engine. */
  public static void main(String[] arguments) throws Throwable {
    FolderStore folder = FolderStore.open(Path.of(arguments[1]));
    if (arguments[0].equals("write")) {
      try (Node leader = Node.open(Role.LEADER, folder, IdSource.random())) {
        leader.create("orders");
        leader.write("orders", 7);
        leader.checkpoint();
      }
      return;
    }
    if (!folder.newest().tables().get("orders").rows().equals(Set.of(7L))) {
      throw new AssertionError("the store opened as " + folder.newest());
    }
    Conformance conformance = Conformance.ofEngine(OutsideEngine::new).scopes("two-leaders");
    for (DynamicTest test : conformance.tests().toList()) {
      test.getExecutable().execute();
    }
  }

  private static NodeState rebuilt(NodeState n) {
    Checkpoint k = n.last();
    return new NodeState(
        n.role(),
        n.stableEpoch(),
        n.stableTs(),
        n.durableTs(),
        n.stepDownTs(),
        n.stepDownEpoch(),
        new Checkpoint(k.sequence(), k.ts(), k.epoch(), k.tables()),
        n.modified(),
        n.tables(),
        n.queue(),
        n.checkpointing(),
        n.pickingUp(),
        n.publishing());
  }
}

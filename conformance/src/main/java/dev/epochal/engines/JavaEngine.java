package dev.epochal.engines;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.Core;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Rules;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.twins.Twins;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.model.RuleSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Java engine's cores around one store, seen through their public calls alone. */
public final class JavaEngine implements Engine.Copyable {
  /** One id serves all the tables that a call builds. Those of a hand-made checkpoint do not. */
  private record Ids(long next, boolean numbersFiles) implements IdSource {}

  private final Rules rules;

  // Copies share this map and its cores, so a call replaces both and changes neither.
  private Map<String, Core> cores = Map.of();
  private Checkpoint shared = Checkpoint.EMPTY;

  public JavaEngine(Rules rules) {
    this.rules = rules;
  }

  /** The Java rules that go by a rule set's name, if there are any. */
  public static Optional<Rules> twinOf(String ruleSet) {
    return ruleSet.equals(RuleSet.CURRENT) ? Optional.of(Rules.CURRENT) : Twins.named(ruleSet);
  }

  @Override
  public Observation apply(Move move, long id) {
    Core before = cores.get(move.node());
    Core core = before == null ? new Core(rules) : before.copy();
    Checkpoint newest = newest(move.given(), core);
    CheckpointStore store =
        new CheckpointStore() {
          @Override
          public Checkpoint newest() {
            return newest;
          }

          @Override
          public Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables) {
            shared = new Checkpoint(shared.sequence() + 1, ts, epoch, tables);
            return shared;
          }
        };
    Outcome outcome;
    try {
      outcome = core.apply(move.call(), store, new Ids(id, move.given() != null));
    } catch (RuntimeException e) {
      // No guard of the spec is called this, so it shows as a mismatch with its path.
      return new Observation(Outcome.Kind.PANIC, "threw " + e, null, shared);
    }
    Map<String, Core> after = new HashMap<>(cores);
    after.put(move.node(), core);
    cores = after;
    return new Observation(outcome.kind(), outcome.guard(), core.snapshot().orElse(null), shared);
  }

  @Override
  public boolean knows(Op op) {
    return true;
  }

  @Override
  public JavaEngine copy() {
    JavaEngine copy = new JavaEngine(rules);
    copy.cores = cores;
    copy.shared = shared;
    return copy;
  }

  private Checkpoint newest(Move.@Nullable Given given, Core core) {
    if (given == null) {
      return shared;
    } else if (given.older()) {
      return new Checkpoint(
          core.snapshot().orElseThrow().last().sequence() - 1,
          given.ts(),
          given.epoch(),
          given.tables());
    }
    shared = new Checkpoint(shared.sequence() + 1, given.ts(), given.epoch(), given.tables());
    return shared;
  }
}

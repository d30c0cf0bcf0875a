package dev.epochal.engines;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.Core;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.StoredTable;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of one node of the Java engine after some calls. The state never changes, so histories
 * that differ only in what other nodes did share one such object. It remembers the result of each
 * call, so a call that all those histories make is run only once.
 */
final class JavaNode {
  /** A call on a node, with its result. {@code earlier} links the calls that a node remembers. */
  static final class Made {
    private final Move move;
    private final long id;
    private final Checkpoint met;
    private final @Nullable Made earlier;
    final Checkpoint shared;
    JavaNode after;
    private Outcome outcome = Outcome.OK;
    private @Nullable RuntimeException thrown;
    private long digest;

    private Made(JavaNode node, Move move, long id, Checkpoint met) {
      this.move = move;
      this.id = id;
      this.met = met;
      earlier = node.latest;
      after = node;
      Core copy = node.core.copy();
      Store store = new Store(met, move.given(), copy);
      try {
        outcome = copy.apply(move.call(), store, new Ids(id, move.given() != null));
        after = new JavaNode(copy);
      } catch (RuntimeException e) {
        thrown = e;
      }
      shared = store.shared;
    }

    Observation observation() {
      // The spec has no such guard, so an exception is reported as a mismatch, with its history.
      return thrown != null
          ? new Observation(Outcome.Kind.PANIC, "threw " + thrown, null, shared)
          : new Observation(
              outcome.kind(), outcome.guard(), after.core.snapshot().orElse(null), shared);
    }

    long digest() {
      if (digest == 0) {
        digest = observation().digest();
      }
      return digest;
    }
  }

  /**
   * Gives the same id to all the parts that a call builds, as the spec does. So ids count as file
   * ids, which tables may not share, only when a test supplied the checkpoint.
   */
  private record Ids(long next, boolean numbersFiles) implements IdSource {}

  /** Shared storage as one call finds it. */
  private static final class Store implements CheckpointStore {
    private Checkpoint shared;
    private Checkpoint offered;

    Store(Checkpoint shared, Move.@Nullable Given given, Core core) {
      this.shared = shared;
      offered = shared;
      if (given != null && given.older()) {
        long sequence = core.snapshot().orElseThrow().last().sequence() - 1;
        offered = new Checkpoint(sequence, given.ts(), given.epoch(), given.tables());
      } else if (given != null) {
        offered = append(given.ts(), given.epoch(), given.tables());
      }
    }

    @Override
    public Checkpoint newest() {
      return offered;
    }

    @Override
    public Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables) {
      shared = new Checkpoint(shared.sequence() + 1, ts, epoch, tables);
      return shared;
    }
  }

  /** Calls are forgotten after this many, since few old ones meet their checkpoint again. */
  private static final int MOST_REMEMBERED = 64;

  private final Core core;
  private @Nullable Made latest;
  private int remembered;

  JavaNode(Core core) {
    this.core = core;
  }

  @SuppressWarnings("ReferenceEquality") // An equal call that is missed is just run again.
  Made call(Move move, long id, Checkpoint shared) {
    for (Made made = latest; made != null; made = made.earlier) {
      if (made.move == move && made.met == shared && made.id == id) {
        return made;
      }
    }
    if (++remembered % MOST_REMEMBERED == 0) {
      latest = null;
    }
    latest = new Made(this, move, id, shared);
    return latest;
  }
}

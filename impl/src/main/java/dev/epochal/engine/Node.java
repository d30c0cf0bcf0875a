package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.BLOCKED;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.ENOENT;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import dev.epochal.engine.LockRules.Lock;
import java.util.Optional;
import java.util.Set;

/**
 * A thread-safe node, from one open to its close or panic. To restart, open another on the same
 * store.
 *
 * <p>Any call may throw {@link RefusedException} or {@link PanicException}. One on a closed node
 * throws {@link IllegalStateException}. So may one that races with the close, and as with a crash,
 * that call may have taken effect.
 *
 * <p>Locks are taken in the order checkpoint, schema, step, as {@link LockRules} says. The step
 * lock stands for both the timestamp lock and the queue lock, since no call keeps either of those
 * beyond one atomic step.
 */
public final class Node implements AutoCloseable {
  private final Object checkpointLock = new Object();
  private final Object schemaLock = new Object();
  private final Object stepLock = new Object();

  private final CheckpointStore store;
  private final IdSource ids;
  private final Rules rules;
  private final StepListener listener;
  private final Core core;

  private Node(CheckpointStore store, IdSource ids, Rules rules, StepListener listener) {
    this.store = store;
    this.ids = ids;
    this.rules = rules;
    this.listener = listener;
    this.core = new Core(rules);
  }

  /** Opens a node under the current rules. A leader starts from the newest checkpoint. */
  public static Node open(Role role, CheckpointStore store, IdSource ids) {
    return open(role, store, ids, Rules.CURRENT);
  }

  /** Opens a node under any rules. */
  public static Node open(Role role, CheckpointStore store, IdSource ids, Rules rules) {
    return open(role, store, ids, rules, step -> {});
  }

  /** Opens a node that reports each of its steps, this one included. */
  public static Node open(
      Role role, CheckpointStore store, IdSource ids, Rules rules, StepListener listener) {
    Node node = new Node(store, ids, rules, listener);
    node.step(Call.open(role));
    return node;
  }

  /** Creates a table, unless it exists. It is local until a checkpoint covers it. */
  public void create(String table) {
    run(Call.create(table));
  }

  /** Drops a table. A leader refuses with {@code EBUSY} until a checkpoint has saved its rows. */
  public void drop(String table) {
    run(Call.drop(table));
  }

  /**
   * Drops a table without waiting for a running checkpoint. It refuses with {@code EBUSY} if the
   * checkpoint is using the table.
   */
  public void dropNoWait(String table) {
    run(Call.dropNoWait(table));
  }

  /** Commits a row at a timestamp. */
  public void write(String table, long ts) {
    run(Call.write(table, ts));
  }

  /** Whether the table has a row that was committed at this timestamp. */
  public boolean read(String table, long ts) {
    try {
      run(Call.read(table, ts));
      return true;
    } catch (RefusedException refused) {
      if (refused.guard().equals("no-such-row")) {
        return false;
      }
      throw refused;
    }
  }

  /** Gives the table's unpublished creates and drops an epoch. */
  public void publish(String table, long epoch) {
    Call begin = Call.publishBegin(table, epoch);
    holding(rules.locksNeeded(begin, 0), () -> inPieces(begin, Call.publishFinish()));
  }

  /** Sets stable values, the step-down boundary, or both, in one step. */
  public void set(Marks marks) {
    run(Call.set(marks));
  }

  /**
   * On a leader, writes everything up to the stable epoch and timestamp to the store.
   *
   * @throws StoreException if the write fails. The node loses nothing: the next call that takes the
   *     checkpoint lock first tries that write again
   */
  public void checkpoint() {
    holdingCheckpointLock(() -> inPieces(Call.checkpointBegin(), Call.checkpointFinish()));
  }

  /** On a follower, adopts the newest checkpoint. */
  public void pickup() {
    holdingCheckpointLock(() -> inPieces(Call.pickupBegin(), Call.pickupNext()));
  }

  /** Makes the node a leader. Nothing checks that it is the only one. */
  public void stepUp() {
    run(Call.stepUp());
  }

  /** Makes the node a follower. It takes no checkpoint, so unsaved rows are lost. */
  public void stepDown() {
    run(Call.stepDown());
  }

  /**
   * Discards the node as a crash would: it takes no checkpoint, and waits for no half-done call.
   */
  @Override
  public void close() {
    synchronized (stepLock) {
      if (core.isOpen()) {
        step(Call.close());
      }
    }
  }

  /** The state between two steps; empty once the node is closed. */
  public Optional<NodeState> snapshot() {
    synchronized (stepLock) {
      return core.snapshot();
    }
  }

  private void run(Call call) {
    run(call, 0);
  }

  private void run(Call call, int holdsDone) {
    holding(rules.locksNeeded(call, holdsDone), () -> step(call));
  }

  private void inPieces(Call first, Call next) {
    run(first);
    for (int holdsDone = 1; awaits(next); holdsDone++) {
      run(next, holdsDone);
    }
  }

  private boolean awaits(Call next) {
    synchronized (stepLock) {
      return core.awaits(next.op());
    }
  }

  private void holding(Set<Lock> locks, Runnable action) {
    Runnable inner = locks.contains(Lock.SCHEMA) ? () -> holdingSchemaLock(action) : action;
    if (locks.contains(Lock.CHECKPOINT)) {
      holdingCheckpointLock(inner);
    } else {
      inner.run();
    }
  }

  private void holdingCheckpointLock(Runnable action) {
    synchronized (checkpointLock) {
      // A checkpoint can be half done here only if its write to the store failed. Try that write
      // again first.
      if (awaits(Call.checkpointFinish())) {
        run(Call.checkpointFinish());
      }
      action.run();
    }
  }

  private void holdingSchemaLock(Runnable action) {
    synchronized (schemaLock) {
      action.run();
    }
  }

  private void step(Call call) {
    Outcome outcome = applyAndReport(call);
    switch (outcome.kind()) {
      case OK -> {}
      case EINVAL, ENOENT, EBUSY -> throw new RefusedException(outcome);
      case PANIC -> throw new PanicException(outcome);
      case BLOCKED ->
          throw new IllegalStateException(call.op() + " has its locks, yet is " + outcome);
    }
  }

  private Outcome applyAndReport(Call call) {
    synchronized (stepLock) {
      StepRecorder recorder = new StepRecorder(store, ids);
      try {
        Outcome outcome = core.apply(call, recorder, recorder);
        listener.onStep(recorder.step(call, outcome));
        return outcome;
      } catch (StoreException failure) {
        throw failure;
      } catch (RuntimeException | Error failure) {
        // Close the node, because the step may be half applied, or missing from the recording.
        core.apply(Call.close(), store, ids);
        throw failure;
      }
    }
  }
}

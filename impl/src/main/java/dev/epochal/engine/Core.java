package dev.epochal.engine;

import static dev.epochal.engine.Outcome.Kind.BLOCKED;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import dev.epochal.engine.LockRules.Lock;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * One node's engine, without threads. Each {@link #apply} is one atomic step, and a half-done
 * checkpoint, pickup or publish is plain data, so a caller can choose any interleaving and {@link
 * #copy} the node at any point. It is not thread-safe; {@link Node} is.
 *
 * <p>A core starts closed. Open makes it a follower or a leader, step-up and step-down move it
 * between the two, and close or a panic closes it again.
 */
public final class Core {
  private final Rules rules;
  private @Nullable State state;

  /** A closed core that follows these rules. */
  public Core(Rules rules) {
    this.rules = rules;
  }

  /**
   * Makes one call. If it needs a lock that a half-done call holds, it ends in {@code BLOCKED}.
   *
   * @throws IllegalStateException if it opens an open core, or needs a closed one to be open
   * @throws StoreException if the store fails. A checkpoint then stays half-done, ready for another
   *     Finish, and any other call has changed nothing
   */
  public Outcome apply(Call call, CheckpointStore store, IdSource ids) {
    if (call.op() == Op.CLOSE) {
      state = null;
      return Outcome.OK;
    }
    if (call.op() == Op.OPEN_FOLLOWER || call.op() == Op.OPEN_LEADER) {
      Validate.validState(state == null, "The node is already open");
      State opening = new State();
      Outcome outcome = new Dispatch(rules, opening, store, ids).run(call);
      state = outcome.isOk() ? opening : null;
      return outcome;
    }
    State open = openState();
    if (hasNothingToContinue(open, call.op())) {
      return Outcome.OK;
    }
    Outcome wait =
        lockGuards(open, call.plain(), call.op().option() != Op.Option.NO_WAIT).outcome();
    if (!wait.isOk()) {
      return wait;
    }
    Outcome outcome = new Dispatch(rules, open, store, ids).run(call);
    if (outcome.kind() == PANIC) {
      state = null;
    } else if (!outcome.isOk()) {
      rules.refusalEffect(open, call.plain(), outcome);
    }
    return outcome;
  }

  /** A core in the same state, which later calls on either do not share. */
  public Core copy() {
    Core copy = new Core(rules);
    copy.state = state == null ? null : state.copy();
    return copy;
  }

  /** The node's state; empty when it is closed. */
  public Optional<NodeState> snapshot() {
    return Optional.ofNullable(state).map(State::snapshot);
  }

  /**
   * A snapshot whose {@code tables} and {@code queue} have only the given tables. Its cost does not
   * depend on how many other tables the node has.
   */
  public Optional<NodeState> snapshotOf(Collection<String> tables) {
    return Optional.ofNullable(state).map(open -> open.snapshotOf(tables));
  }

  boolean isOpen() {
    return state != null;
  }

  /** Whether the node has a half-done call that this op would continue. */
  boolean awaits(Op continuation) {
    return !hasNothingToContinue(openState(), continuation);
  }

  private State openState() {
    if (state == null) {
      throw new IllegalStateException("The node is closed");
    }
    return state;
  }

  private Guards lockGuards(State open, Call call, boolean waitsForCheckpoint) {
    Set<Lock> needed =
        rules.locksNeeded(call, open.pickingUp == null ? 0 : open.pickingUp.holdsDone());
    boolean checkpointLockHeld =
        open.checkpointing != null || (open.pickingUp != null && open.pickingUp.holdsDone() > 0);
    boolean schemaLockHeld = open.publishing != null;
    return Guards.of(
        Guard.when(
            "checkpoint-lock",
            BLOCKED,
            waitsForCheckpoint && checkpointLockHeld && needed.contains(Lock.CHECKPOINT)),
        Guard.when("schema-lock", BLOCKED, schemaLockHeld && needed.contains(Lock.SCHEMA)));
  }

  private static boolean hasNothingToContinue(State open, Op op) {
    return switch (op) {
      case CHECKPOINT_FINISH -> open.checkpointing == null;
      case PICKUP_NEXT -> open.pickingUp == null;
      case PUBLISH_FINISH -> open.publishing == null;
      default -> false;
    };
  }
}

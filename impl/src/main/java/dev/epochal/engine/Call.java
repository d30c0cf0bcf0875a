package dev.epochal.engine;

import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * One call on a node.
 *
 * @param table the table that the call acts on, or null if it acts on none
 * @param value the timestamp of a write or a read, or a publish's epoch, otherwise 0
 * @param marks the arguments of a set, otherwise {@link Marks#EMPTY}
 */
public record Call(Op op, @Nullable String table, long value, Marks marks) {
  private static final Set<Op> ON_A_TABLE =
      EnumSet.of(
          Op.CREATE,
          Op.DROP,
          Op.WRITE,
          Op.READ,
          Op.PUBLISH,
          Op.PUBLISH_BEGIN,
          Op.SWEEP,
          Op.VERIFY,
          Op.EVICT);

  /** Checks that a call on a table names one. */
  public Call {
    Validate.isTrue(table != null || !ON_A_TABLE.contains(op.plain()), "%s needs a table", op);
  }

  /** A call that has no arguments. */
  public static Call of(Op op) {
    return new Call(op, null, 0, Marks.EMPTY);
  }

  /** Opens a node. A leader opens as a follower, picks up and steps up. */
  public static Call open(Role role) {
    return of(role == Role.LEADER ? Op.OPEN_LEADER : Op.OPEN_FOLLOWER);
  }

  /** Discards the node, as a crash does. */
  public static Call close() {
    return of(Op.CLOSE);
  }

  /** Creates a table. */
  public static Call create(String table) {
    return new Call(Op.CREATE, table, 0, Marks.EMPTY);
  }

  /** Drops a table. */
  public static Call drop(String table) {
    return new Call(Op.DROP, table, 0, Marks.EMPTY);
  }

  /** Drops a table without waiting for a running checkpoint. */
  public static Call dropNoWait(String table) {
    return new Call(Op.DROP_NO_WAIT, table, 0, Marks.EMPTY);
  }

  /** Commits a row. */
  public static Call write(String table, long ts) {
    return new Call(Op.WRITE, table, ts, Marks.EMPTY);
  }

  /** Looks for the row that was committed at a timestamp. */
  public static Call read(String table, long ts) {
    return new Call(Op.READ, table, ts, Marks.EMPTY);
  }

  /** Gives a table's unpublished entries their epoch. */
  public static Call publish(String table, long epoch) {
    return new Call(Op.PUBLISH, table, epoch, Marks.EMPTY);
  }

  /** The first critical section of a publish. */
  public static Call publishBegin(String table, long epoch) {
    return new Call(Op.PUBLISH_BEGIN, table, epoch, Marks.EMPTY);
  }

  /** The rest of a half-done publish. */
  public static Call publishFinish() {
    return of(Op.PUBLISH_FINISH);
  }

  /** Sets stable values, the boundary, or both. */
  public static Call set(Marks marks) {
    return new Call(Op.SET, null, 0, marks);
  }

  /** Both halves of a checkpoint. */
  public static Call checkpoint() {
    return of(Op.CHECKPOINT);
  }

  /** The first half of a checkpoint. */
  public static Call checkpointBegin() {
    return of(Op.CHECKPOINT_BEGIN);
  }

  /** The second half of a checkpoint. */
  public static Call checkpointFinish() {
    return of(Op.CHECKPOINT_FINISH);
  }

  /** Adopts the newest checkpoint. */
  public static Call pickup() {
    return of(Op.PICKUP);
  }

  /** The first critical section of a pickup. */
  public static Call pickupBegin() {
    return of(Op.PICKUP_BEGIN);
  }

  /** The next critical section of a half-done pickup. */
  public static Call pickupNext() {
    return of(Op.PICKUP_NEXT);
  }

  /** Makes the node a leader. */
  public static Call stepUp() {
    return of(Op.STEP_UP);
  }

  /** Makes the node a follower. */
  public static Call stepDown() {
    return of(Op.STEP_DOWN);
  }

  /** This call without its option. Rules are given the plain call, so they apply to every form. */
  Call plain() {
    return op.plain() == op ? this : new Call(op.plain(), table, value, marks);
  }
}

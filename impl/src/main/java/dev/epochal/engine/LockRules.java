package dev.epochal.engine;

import java.util.List;
import java.util.Set;

/** Which locks a call needs, and how its phases are grouped into critical sections. */
public interface LockRules {
  /** The locks that outlast an atomic step, in the order in which they are taken. */
  enum Lock {
    CHECKPOINT,
    SCHEMA
  }

  /** The phases of a pickup. */
  enum PickupPhase {
    MERGE,
    RECORD,
    PRUNE
  }

  /** The phases of a publish. */
  enum PublishPhase {
    CHECK,
    STAMP
  }

  /** One critical section of a pickup: phases that no other call can come between. */
  record PickupHold(List<PickupPhase> phases, boolean schemaLock) {
    /** Copies the phases. */
    public PickupHold {
      phases = List.copyOf(phases);
    }

    /** A critical section that takes the schema lock. */
    public static PickupHold locked(PickupPhase... phases) {
      return new PickupHold(List.of(phases), true);
    }

    /** A critical section that does not take the schema lock. */
    public static PickupHold unlocked(PickupPhase... phases) {
      return new PickupHold(List.of(phases), false);
    }
  }

  /**
   * The locks that a call must take, apart from any that an earlier piece of it has kept.
   *
   * @param holdsDone how many critical sections of a half-done pickup have run
   */
  default Set<Lock> locksNeeded(Call call, int holdsDone) {
    if (call.op() == Op.DROP_NO_WAIT) {
      return Set.of(Lock.SCHEMA);
    }
    return switch (call.op().plain()) {
      case DROP, STEP_UP, STEP_DOWN, CHECKPOINT, CHECKPOINT_BEGIN, PICKUP, VERIFY ->
          Set.of(Lock.CHECKPOINT, Lock.SCHEMA);
      case CREATE, PUBLISH, PUBLISH_BEGIN, CHECKPOINT_FINISH -> Set.of(Lock.SCHEMA);
      case PICKUP_BEGIN ->
          pickupHolds().get(0).schemaLock()
              ? Set.of(Lock.CHECKPOINT, Lock.SCHEMA)
              : Set.of(Lock.CHECKPOINT);
      case PICKUP_NEXT -> schemaLockIf(pickupHolds().get(holdsDone).schemaLock());
      case SET -> schemaLockIf(call.marks().stepDownTs().isPresent());
      default -> Set.of();
    };
  }

  /** The critical sections of a pickup. It keeps the checkpoint lock across all of them. */
  default List<PickupHold> pickupHolds() {
    return List.of(PickupHold.locked(PickupPhase.MERGE, PickupPhase.RECORD, PickupPhase.PRUNE));
  }

  /**
   * The critical sections of a publish. It keeps the schema lock across both, and takes the queue
   * lock for the second.
   */
  default List<List<PublishPhase>> publishHolds() {
    return List.of(List.of(PublishPhase.CHECK), List.of(PublishPhase.STAMP));
  }

  private static Set<Lock> schemaLockIf(boolean needed) {
    return needed ? Set.of(Lock.SCHEMA) : Set.of();
  }
}

package dev.epochal.engine;

import java.util.List;
import java.util.Set;

/** Which locks a call needs, and which phases of a call share one hold of a lock. */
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

  /** Phases of a pickup that no other call can fall between. */
  record PickupHold(List<PickupPhase> phases, boolean schemaLock) {
    /** Copies the phases. */
    public PickupHold {
      phases = List.copyOf(phases);
    }

    /** A hold that takes the schema lock. */
    public static PickupHold locked(PickupPhase... phases) {
      return new PickupHold(List.of(phases), true);
    }

    /** A hold outside the schema lock. */
    public static PickupHold unlocked(PickupPhase... phases) {
      return new PickupHold(List.of(phases), false);
    }
  }

  /**
   * The locks that a call must take, besides one that its own first half still holds.
   *
   * @param holdsDone how many holds of a half-done pickup have run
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

  /** The holds of a pickup. The checkpoint lock is held across all of them. */
  default List<PickupHold> pickupHolds() {
    return List.of(PickupHold.locked(PickupPhase.MERGE, PickupPhase.RECORD, PickupPhase.PRUNE));
  }

  /** The holds of a publish, which takes the queue lock between them and keeps the schema lock. */
  default List<List<PublishPhase>> publishHolds() {
    return List.of(List.of(PublishPhase.CHECK), List.of(PublishPhase.STAMP));
  }

  private static Set<Lock> schemaLockIf(boolean needed) {
    return needed ? Set.of(Lock.SCHEMA) : Set.of();
  }
}

package dev.epochal.engine.twins;

import dev.epochal.engine.Rules;
import java.util.List;

/** Pickup records and then prunes, but does both outside the schema lock. */
class RecordBeforePrune implements Rules {
  @Override
  public List<PickupHold> pickupHolds() {
    return List.of(
        PickupHold.locked(PickupPhase.MERGE),
        PickupHold.unlocked(PickupPhase.RECORD),
        PickupHold.unlocked(PickupPhase.PRUNE));
  }
}

package dev.epochal.engine.twins;

import dev.epochal.engine.Rules;
import java.util.List;

/** A publish can fall between Prune and Record, where it is neither pruned nor refused. */
class PruneBeforeRecord implements Rules {
  @Override
  public List<PickupHold> pickupHolds() {
    return List.of(
        PickupHold.locked(PickupPhase.MERGE),
        PickupHold.unlocked(PickupPhase.PRUNE),
        PickupHold.unlocked(PickupPhase.RECORD));
  }
}

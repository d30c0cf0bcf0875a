package dev.epochal.engine.twins;

import java.util.List;

/**
 * As {@link RecordBeforePrune}, with publish reading the checkpoint's epoch under the queue lock.
 */
class RecordBeforePruneLocked extends RecordBeforePrune {
  @Override
  public List<List<PublishPhase>> publishHolds() {
    return List.of(List.of(PublishPhase.CHECK, PublishPhase.STAMP));
  }
}

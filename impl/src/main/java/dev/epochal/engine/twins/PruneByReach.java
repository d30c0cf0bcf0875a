package dev.epochal.engine.twins;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.atOrBelow;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Guards;
import dev.epochal.engine.State;
import java.util.List;

/** An entry leaves the queue only if the checkpoint shows that its operation reached it. */
class PruneByReach extends DiscardCoveredPublish {
  @Override
  List<Entry> unpruned(State state, Checkpoint checkpoint, String table, List<Entry> entries) {
    boolean missed =
        !state.isLegacy()
            && checkpoint.epoch() != NONE
            && entries.stream()
                .filter(entry -> atOrBelow(entry.epoch(), checkpoint.epoch()))
                .reduce((older, newer) -> newer)
                .filter(last -> last.isCreate() != checkpoint.tables().containsKey(table))
                .isPresent();
    return missed ? entries : super.unpruned(state, checkpoint, table, entries);
  }

  @Override
  public Guards stepUpGuards(State state, Checkpoint newest) {
    return super.stepUpGuards(state, newest).without("stale-entry");
  }
}

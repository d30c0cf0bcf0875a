package dev.epochal.engine.twins;

import static dev.epochal.engine.Epochs.NONE;

import dev.epochal.engine.Rules;
import dev.epochal.engine.State;

/**
 * A step-up takes the legacy path whenever no checkpoint has an epoch yet, and so forgets the
 * entries that were published.
 */
class StepUpByCheckpointEpoch implements Rules {
  @Override
  public boolean takesLegacyPath(State state) {
    return state.last().epoch() == NONE;
  }
}

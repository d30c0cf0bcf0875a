package dev.epochal.engine.twins;

import static dev.epochal.engine.Epochs.NONE;

import dev.epochal.engine.Rules;
import dev.epochal.engine.State;

/** Step-up takes "no checkpoint yet" for "no epochs", and so forgets what was published. */
class StepUpByCheckpointEpoch implements Rules {
  @Override
  public boolean takesLegacyPath(State state) {
    return state.last().epoch() == NONE;
  }
}

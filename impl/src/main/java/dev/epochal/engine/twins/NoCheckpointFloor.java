package dev.epochal.engine.twins;

import dev.epochal.engine.Entry;
import dev.epochal.engine.Guards;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;

/** A follower may publish at an epoch that its adopted checkpoint already claims. */
class NoCheckpointFloor implements Rules {
  @Override
  public Guards entryGuards(State state, Publishing publish, Entry entry) {
    return Rules.super.entryGuards(state, publish, entry).without("not-above-checkpoint");
  }
}

package dev.epochal.engine.twins;

import dev.epochal.engine.Guards;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import java.util.OptionalLong;

/** The boundary is a timestamp only, so nothing keeps a publish on the right side of it. */
class NoEpochBoundary implements Rules {
  @Override
  public Guards setGuards(State state, Marks marks) {
    return Rules.super.setGuards(state, withoutEpochBoundary(marks));
  }

  @Override
  public void setEffect(State state, Marks marks) {
    Rules.super.setEffect(state, withoutEpochBoundary(marks));
  }

  private static Marks withoutEpochBoundary(Marks marks) {
    return new Marks(
        marks.stableEpoch(), marks.stableTs(), marks.stepDownTs(), OptionalLong.empty());
  }
}

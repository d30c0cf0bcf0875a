package dev.epochal.engine;

/** Hears of each step of a {@link Node}, in the order in which the steps take effect. */
@FunctionalInterface
public interface StepListener {
  /**
   * Runs before any other step of the node can, so it must not call the node. If it throws, the
   * node closes, because a recording that misses a step could not be replayed.
   */
  void onStep(Step step);
}

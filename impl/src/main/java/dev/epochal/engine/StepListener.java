package dev.epochal.engine;

/** Hears of each step of a {@link Node}, in the order in which the steps take effect. */
@FunctionalInterface
public interface StepListener {
  /**
   * Runs before any other step of the node can, so it must not call the node. If it throws, the
   * node closes: a recording with a gap would be no history at all.
   */
  void onStep(Step step);
}

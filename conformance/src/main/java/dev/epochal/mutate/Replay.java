package dev.epochal.mutate;

import dev.epochal.engines.Engine;
import dev.epochal.explore.Step;
import dev.epochal.explore.StepTree;
import dev.epochal.history.Observation;
import java.util.List;

/** A scope's distinct steps, replayed only as far as the first that goes wrong. */
final class Replay {
  private final List<Step> roots;

  Replay(StepTree tree) {
    roots = tree.steps().stream().filter(step -> step.depth() == 1).toList();
  }

  boolean disagreesWith(Engine.Copyable initial) {
    return disagrees(roots, initial);
  }

  private static boolean disagrees(List<Step> steps, Engine.Copyable before) {
    for (Step step : steps) {
      Engine.Copyable engine = before.copy();
      Observation observed = engine.apply(step.move(), step.id());
      if ((step.isDistinct() && observed.digest() != step.effect().after())
          || disagrees(step.children(), engine)) {
        return true;
      }
    }
    return false;
  }
}

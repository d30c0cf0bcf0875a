package dev.epochal.tla;

import java.util.List;
import java.util.Set;

/**
 * What a search tells as it goes. {@code S} is what the caller keeps with each unexplored state.
 */
public interface Search<S> {
  /** The value of each variable. */
  interface State {
    TlaValue get(String variable);
  }

  /**
   * How a complete search ended.
   *
   * @param lasso a behaviour that breaks the temporal property, or none
   * @param loopStart the state of the lasso to which its last one leads
   * @param substitutesUsed the substituted operators that were evaluated
   */
  record End(
      long states,
      long transitions,
      List<State> lasso,
      int loopStart,
      Set<String> substitutesUsed) {}

  /** Called first, with the operators that the search evaluates. */
  default void started(Evaluator operators) {}

  S initial();

  /** Called for every transition, self-loops included, in breadth-first order. */
  S transition(S kept, State from, State to);

  /** Called after a transition that reached a new state. */
  void discovered(S kept);
}

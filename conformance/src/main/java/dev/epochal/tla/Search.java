package dev.epochal.tla;

import java.util.List;
import java.util.Set;

/**
 * Receives the states and transitions of a search as TLC finds them. The listener can attach a
 * value of type {@code S} to each new state, and gets it back with each transition from that state.
 */
public interface Search<S> {
  /** A state, which gives each variable a value. */
  interface State {
    TlaValue get(String variable);
  }

  /**
   * The result of a search that ran to its end.
   *
   * @param lasso a behaviour that ends in a loop and breaks the temporal property, or an empty list
   * @param loopStart the index of the state in the lasso that its last state leads back to
   * @param substitutesUsed what {@link Evaluator#substitutesUsed} returned at the end
   */
  record End(
      long states,
      long transitions,
      List<State> lasso,
      int loopStart,
      Set<String> substitutesUsed) {}

  /** Called before the search, with an evaluator for the same model. */
  default void started(Evaluator operators) {}

  S initial();

  /** Called for every transition, self-loops included, in breadth-first order. */
  S transition(S kept, State from, State to);

  /** Called after a transition that reached a new state. */
  void discovered(S kept);
}

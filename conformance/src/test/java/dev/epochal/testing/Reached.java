package dev.epochal.testing;

import dev.epochal.tla.Search;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.List;

/** Collects one variable's value in each state that a step reaches first. */
public record Reached(String variable, List<TlaValue> values) implements Search<List<TlaValue>> {
  public Reached(String variable) {
    this(variable, new ArrayList<>());
  }

  @Override
  public List<TlaValue> initial() {
    return List.of();
  }

  @Override
  public List<TlaValue> transition(List<TlaValue> kept, State from, State to) {
    return List.of(to.get(variable));
  }

  @Override
  public void discovered(List<TlaValue> kept) {
    values.addAll(kept);
  }
}

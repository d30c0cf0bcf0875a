package dev.epochal.tla.compiler;

import dev.epochal.tla.values.Value;
import org.jspecify.annotations.Nullable;

/** An expression that is evaluated when its value is first needed. */
public abstract class Thunk {
  private @Nullable Value value;

  protected Thunk() {}

  protected abstract Value compute();

  /** Returns the value of a lazy variable, which holds either a thunk or the value itself. */
  public static Value force(Object held) {
    return held instanceof Thunk thunk ? thunk.get() : (Value) held;
  }

  private Value get() {
    if (value == null) {
      value = compute();
    }
    return value;
  }
}

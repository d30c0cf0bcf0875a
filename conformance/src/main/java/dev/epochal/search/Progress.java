package dev.epochal.search;

import java.time.Duration;
import java.util.function.Consumer;

/** Is told how the searches are coming along. Several threads call it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void running(String scope, long states, int depth, Duration time) {}

  /** A history that harms the careful client, while its scope is still being searched. */
  default void found(Counterexample harm) {}

  default void finished(String scope, Exploration result, boolean cached) {}

  /** So many of a batch of scopes are finished. */
  default void advanced(int done, int all) {}

  /** A line about other work than the search of a scope. */
  default void note(String line) {}

  /** This progress, with each history that is found going to a listener. */
  default Progress listening(Consumer<Counterexample> listener) {
    Progress rest = this;
    return new Progress() {
      @Override
      public void running(String scope, long states, int depth, Duration time) {
        rest.running(scope, states, depth, time);
      }

      @Override
      public void found(Counterexample harm) {
        listener.accept(harm);
      }

      @Override
      public void finished(String scope, Exploration result, boolean cached) {
        rest.finished(scope, result, cached);
      }
    };
  }
}

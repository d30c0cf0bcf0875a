package dev.epochal.search;

import java.time.Duration;

/** Is told how the searches are coming along. Several threads call it. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void running(String scope, long states, int depth, Duration time) {}

  default void finished(String scope, Exploration result, boolean cached) {}

  /** So many of a batch of scopes are finished. */
  default void advanced(int done, int all) {}

  /** A line about other work than the search of a scope. */
  default void note(String line) {}
}

package dev.epochal.explore;

import java.time.Duration;

/** Hears how the scopes are coming along, from several threads. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void running(String scope, long states, int depth, Duration time) {}

  default void finished(String scope, Exploration result, boolean cached) {}
}

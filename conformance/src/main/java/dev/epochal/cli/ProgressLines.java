package dev.epochal.cli;

import dev.epochal.explore.Exploration;
import dev.epochal.explore.Progress;
import dev.epochal.support.Words;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Progress on standard error: a line for each scope as it ends, and now and then as it runs. */
final class ProgressLines implements Progress {
  private static final Duration INTERVAL = Duration.ofSeconds(10);

  private final PrintWriter err;
  private final Map<String, Long> reported = new HashMap<>();

  ProgressLines(PrintWriter err) {
    this.err = err;
  }

  @Override
  public synchronized void running(String scope, long states, int depth, Duration time) {
    long intervals = time.dividedBy(INTERVAL);
    if (intervals > reported.getOrDefault(scope, 0L)) {
      reported.put(scope, intervals);
      err.printf(
          "%s: %s so far, depth %d, %s a second%n",
          scope, Words.count(states, "state"), depth, Words.number(states / time.toSeconds()));
    }
  }

  @Override
  public synchronized void finished(String scope, Exploration result, boolean cached) {
    err.printf(
        "%s: %s, %s, %s%n",
        scope,
        Words.count(result.states(), "state"),
        Words.count(result.transitions(), "transition"),
        cached ? "cached" : Words.time(Duration.ofMillis(result.millis())));
  }
}

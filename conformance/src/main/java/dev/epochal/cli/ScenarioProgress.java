package dev.epochal.cli;

import dev.epochal.run.ScenarioCheck;
import dev.epochal.search.Progress;
import dev.epochal.support.Words;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Prints how far a scenario has come every five seconds, so a short run prints nothing. */
final class ScenarioProgress implements ScenarioCheck.Listener {
  private static final long INTERVAL = Duration.ofSeconds(5).toNanos();

  private final Progress lines;
  private final LongSupplier nanos;
  private long lastSaid;

  ScenarioProgress(Progress lines, LongSupplier nanos) {
    this.lines = lines;
    this.nanos = nanos;
    lastSaid = nanos.getAsLong();
  }

  @Override
  public void advanced(String file, int done, long calls) {
    long now = nanos.getAsLong();
    if (now - lastSaid >= INTERVAL) {
      lastSaid = now;
      lines.note(
          "%s: %s of %s run"
              .formatted(Words.printable(file), Words.number(done), Words.count(calls, "call")));
    }
  }
}

package dev.epochal.cli;

import dev.epochal.run.ScenarioCheck;
import dev.epochal.search.Exploration;
import dev.epochal.search.Progress;
import dev.epochal.support.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Help.Ansi;

/**
 * Prints progress on standard error, with a line for each scope that finishes. A terminal also gets
 * one live line for the running scopes. Other output gets a plain line for each running scope every
 * ten seconds.
 */
final class ProgressLines implements Progress {
  private static final Duration INTERVAL = Duration.ofSeconds(10);
  private static final Duration SCENARIO_INTERVAL = Duration.ofSeconds(5);
  static final boolean ON_TERMINAL = isTerminal();
  private static final String ERASE_LINE = "\r\033[K";
  private static final int WIDTH = 79;
  private static final int BAR = 10;

  private final PrintWriter err;
  private final boolean live;
  private final Map<String, Long> reported = new HashMap<>();
  private final Map<String, String> running = new LinkedHashMap<>();
  private final Set<String> finished = new LinkedHashSet<>();
  private String bar = "";

  ProgressLines(PrintWriter err, boolean live) {
    this.err = err;
    this.live = live;
  }

  /** Erases the live line on a terminal, so that an error message does not run into it. */
  static void erase(PrintWriter err) {
    err.print(ON_TERMINAL ? ERASE_LINE : "");
  }

  /** Prints how far a scenario has come every five seconds, so a short run prints nothing. */
  ScenarioCheck.Listener ofScenarios(LongSupplier nanos) {
    AtomicLong lastSaid = new AtomicLong(nanos.getAsLong());
    return (file, done, calls) -> {
      long now = nanos.getAsLong();
      if (now - lastSaid.get() >= SCENARIO_INTERVAL.toNanos()) {
        lastSaid.set(now);
        String part = Words.number(done) + " of " + Words.count(calls, "call");
        note(Words.printable(file) + ": " + part + " run");
      }
    };
  }

  synchronized List<String> finishedScopes() {
    return List.copyOf(finished);
  }

  @Override
  public synchronized void advanced(int done, int all) {
    int filled = BAR * done / Math.max(1, all);
    String picture = "#".repeat(filled) + ".".repeat(BAR - filled);
    bar = done == all ? "" : "[" + picture + "] " + done + "/" + all + " ";
  }

  @Override
  public synchronized void running(String scope, long states, int depth, Duration time) {
    String rate = Words.number(states * 1000 / Math.max(1, time.toMillis()));
    String count = Words.count(states, "state");
    long intervals = time.dividedBy(INTERVAL);
    if (live) {
      running.put(scope, scope + ": " + count + ", " + rate + "/s");
      redraw();
    } else if (intervals > reported.getOrDefault(scope, 0L)) {
      reported.put(scope, intervals);
      err.printf("%s: %s so far, depth %d, %s a second%n", scope, count, depth, rate);
    }
  }

  @Override
  public synchronized void finished(String scope, Exploration result, boolean cached) {
    finished.add(scope);
    running.remove(scope);
    reported.remove(scope);
    String states = Words.count(result.states(), "state");
    String transitions = Words.count(result.transitions(), "transition");
    String time = cached ? "cached" : Words.time(Duration.ofMillis(result.millis()));
    note(scope + ": " + String.join(", ", states, transitions, time));
    if (!running.isEmpty()) {
      redraw();
    }
  }

  @Override
  public synchronized void note(String line) {
    err.println((live ? ERASE_LINE : "") + line);
  }

  private void redraw() {
    err.print(
        ERASE_LINE + StringUtils.abbreviate(bar + String.join(" | ", running.values()), WIDTH));
    err.flush();
  }

  /**
   * Whether standard error is a terminal. Only Linux can tell, so elsewhere this goes by standard
   * output.
   */
  private static boolean isTerminal() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      Path device = Files.readSymbolicLink(Path.of("/proc/self/fd/2"));
      return device.toString().matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return Ansi.AUTO.enabled() && System.getenv("CLICOLOR_FORCE") == null;
    }
  }
}

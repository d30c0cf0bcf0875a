package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;

/**
 * A child JVM that is borrowed for one job. Afterwards it can wait in a pool for the next job,
 * because TLC runs several times faster once the JIT has compiled it.
 */
final class PooledJvm implements AutoCloseable {
  private static final int MINUTES_IDLE = 2;
  private static final Deque<PooledJvm> IDLE = new ConcurrentLinkedDeque<>();

  private final List<Object> kind;
  private final Scratch home;
  private final Process process;
  private boolean kept;

  private PooledJvm(List<Object> kind, Scratch home, Process process) {
    this.kind = kind;
    this.home = home;
    this.process = process;
  }

  /**
   * Returns an idle child that has this main class and these flags, or starts one. Any other idle
   * child that it comes across is ended, to free its memory.
   */
  static PooledJvm take(Class<?> main, List<String> flags) throws IOException {
    List<Object> kind = List.of(main, flags);
    for (PooledJvm idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
      if (idle.kind.equals(kind) && idle.process.isAlive()) {
        return new PooledJvm(kind, idle.home, idle.process);
      }
      idle.home.close();
    }
    Scratch home = Scratch.open();
    return new PooledJvm(kind, home, home.start(home.java(flags, main).redirectErrorStream(true)));
  }

  Process process() {
    return process;
  }

  /**
   * Sends the child a line. If the child has died the write fails silently, and the caller then
   * reports its exit status.
   */
  void tell(String line) {
    new PrintWriter(process.outputWriter(UTF_8), true).println(line);
  }

  void keep() {
    kept = true;
  }

  boolean isKept() {
    return kept;
  }

  /** Returns the child to the pool if {@link #keep} was called, and otherwise ends it. */
  @Override
  public void close() {
    if (!kept) {
      home.close();
      return;
    }
    IDLE.push(this);
    CompletableFuture.delayedExecutor(MINUTES_IDLE, TimeUnit.MINUTES)
        .execute(
            () -> {
              if (IDLE.remove(this)) {
                home.close();
              }
            });
  }
}

package dev.epochal.support;

import java.io.IOException;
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

  final Process process;

  /** Whether the child has said that it is ready for another job. */
  boolean reusable;

  private final List<Object> kind;
  private final Scratch home;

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

  /** Returns the child to the pool if it is reusable, and otherwise ends it. */
  @Override
  public void close() {
    if (!reusable) {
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

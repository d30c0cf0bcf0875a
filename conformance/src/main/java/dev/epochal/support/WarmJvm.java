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
 * One turn with a child JVM. A child that is kept waits a while for the next turn, since TLC runs
 * several times as fast once it has been compiled.
 */
final class WarmJvm implements AutoCloseable {
  private static final int MINUTES_IDLE = 2;
  private static final Deque<WarmJvm> IDLE = new ConcurrentLinkedDeque<>();

  private final List<Object> kind;
  private final Scratch home;
  private final Process process;
  private boolean kept;

  private WarmJvm(List<Object> kind, Scratch home, Process process) {
    this.kind = kind;
    this.home = home;
    this.process = process;
  }

  /** An idle child of this kind, or else a new one. Idle ones of other kinds make room for it. */
  static WarmJvm take(Class<?> main, List<String> flags) throws IOException {
    List<Object> kind = List.of(main, flags);
    for (WarmJvm idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
      if (idle.kind.equals(kind) && idle.process.isAlive()) {
        return new WarmJvm(kind, idle.home, idle.process);
      }
      idle.home.close();
    }
    Scratch home = Scratch.open();
    return new WarmJvm(kind, home, home.start(home.java(flags, main).redirectErrorStream(true)));
  }

  Process process() {
    return process;
  }

  /** A child that has died hears nothing, and its status then says why. */
  void tell(String line) {
    new PrintWriter(process.outputWriter(UTF_8), true).println(line);
  }

  void keep() {
    kept = true;
  }

  boolean isKept() {
    return kept;
  }

  /** Ends the turn, and the child too unless it is kept. */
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

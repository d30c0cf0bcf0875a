package dev.epochal.support;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.lang3.function.Failable;

/** Runs work on all cores. */
public final class Parallel {
  /** TLC's evaluation of a recursive rule overflows a stack of the default size. */
  private static final long STACK_BYTES = 16 << 20;

  private Parallel() {}

  /** Returns a thread whose stack is large enough for TLC. */
  public static Thread thread(Runnable work) {
    return new Thread(null, work, "epochal", STACK_BYTES);
  }

  /**
   * Applies a function to the items, one on each core at a time, and returns the results in the
   * items' order. The first failure cancels the rest.
   */
  public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    ExecutorService pool =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Parallel::thread);
    try {
      ExecutorCompletionService<R> service = new ExecutorCompletionService<>(pool);
      List<Future<R>> futures =
          items.stream().map(item -> service.submit(() -> work.apply(item))).toList();
      for (int i = 0; i < futures.size(); i++) {
        service.take().get();
      }
      return futures.stream().map(done -> Failable.<R, Exception>get(done::get)).toList();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new NoVerdict(String.valueOf(e.getCause()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    } finally {
      stop(pool);
    }
  }

  /** Interrupts the workers, and gives them time to end their child processes. */
  private static void stop(ExecutorService pool) {
    pool.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      pool.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

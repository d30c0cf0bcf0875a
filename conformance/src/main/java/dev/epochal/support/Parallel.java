package dev.epochal.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Work spread over the cores. */
public final class Parallel {
  /** TLC evaluates a recursive rule by recursion, in frames that fill the usual stack. */
  private static final long STACK_BYTES = 16 << 20;

  private Parallel() {}

  /** A thread with the stack that TLC needs. */
  public static Thread thread(Runnable work) {
    return new Thread(null, work, "epochal", STACK_BYTES);
  }

  /** Works on the items in their order, one on each core, and stops all at the first failure. */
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
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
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

  /** Waits a little, so that the work can end its child processes. */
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

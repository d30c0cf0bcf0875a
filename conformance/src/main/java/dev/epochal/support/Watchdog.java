package dev.epochal.support;

import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds evaluations in this JVM to a time and a heap, as a child JVM is held to them. TLC never
 * looks whether its thread was interrupted, so the thread is stopped from outside.
 */
public final class Watchdog {
  /**
   * What evaluations may take.
   *
   * @param time for each evaluation, and for all those of one {@link #stage} together
   * @param heap by how much one evaluation may grow the heap, as -Xmx takes it
   */
  public record Budget(Duration time, String heap) {
    private long bytes() {
      double count = Double.parseDouble(StringUtils.chop(heap));
      return Math.max(LEAST_BYTES, (long) (count * (heap.matches(".*[gG]") ? 1 << 30 : 1 << 20)));
    }

    private long nanos() {
      return Math.max(LEAST_NANOS, time.toNanos());
    }
  }

  /** Loading the spec on a busy machine needs this much, whatever the rules. */
  private static final long LEAST_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long LEAST_BYTES = 256 << 20;
  private static final long MILLIS_BETWEEN_LOOKS = 100;

  /** A thread's budget, and when its stage began if it is in one. */
  private record Terms(Budget budget, OptionalLong stageStart) {}

  private static final ThreadLocal<Terms> TERMS =
      new InheritableThreadLocal<>() {
        @Override
        protected Terms initialValue() {
          return new Terms(new Budget(Duration.ofMinutes(15), "1200m"), OptionalLong.empty());
        }
      };

  private static final Set<Watchdog> UNDER_WAY = ConcurrentHashMap.newKeySet();
  private static volatile boolean hurried;

  static {
    new Timer("watchdog", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                try {
                  UNDER_WAY.forEach(Watchdog::look);
                } catch (OutOfMemoryError full) {
                  // The evaluation that filled the heap is about to fail of it too.
                }
              }
            },
            0,
            MILLIS_BETWEEN_LOOKS);
  }

  private final Thread thread = Thread.currentThread();
  private final Terms terms = TERMS.get();
  private final long start = System.nanoTime();
  private final Supplier<String> activity;
  private long heapAtFirstLook = -1;
  private boolean over;
  private volatile @Nullable String cause;

  private Watchdog(Supplier<String> activity) {
    this.activity = activity;
  }

  /** Does work under a budget. Any thread that the work starts is under it too. */
  public static <T> T within(Budget budget, Supplier<T> work) {
    return under(new Terms(budget, OptionalLong.empty()), work);
  }

  /** Does work whose evaluations share one allowance of time, as those of a scope do. */
  public static <T> T stage(Supplier<T> work) {
    return under(new Terms(TERMS.get().budget, OptionalLong.of(System.nanoTime())), work);
  }

  /** The same for work with no result. */
  public static void runStage(Runnable work) {
    stage(
        () -> {
          work.run();
          return work;
        });
  }

  /** For a JVM that is about to end: no evaluation may hold up its last words for long. */
  public static void hurry() {
    hurried = true;
  }

  /** Evaluates, or gives no verdict in words that name the activity. */
  public static <T> T guard(Supplier<String> activity, Supplier<T> evaluation) {
    Watchdog own = new Watchdog(activity);
    if (own.isLate(own.start)) {
      throw new NoVerdict(own.late());
    }
    try {
      try {
        UNDER_WAY.add(own);
        T result = evaluation.get();
        own.end();
        if (own.cause == null) {
          return result;
        }
      } finally {
        own.end();
      }
    } catch (OutOfMemoryError full) {
      throw new NoVerdict(activity.get() + ": ran out of memory", full);
    } catch (RuntimeException | Error failure) {
      // TLC may have turned the stop into any failure, or have swallowed it.
      if (own.cause == null) {
        throw failure;
      }
    }
    throw new NoVerdict(String.valueOf(own.cause));
  }

  private static <T> T under(Terms terms, Supplier<T> work) {
    Terms outer = TERMS.get();
    TERMS.set(terms);
    try {
      return work.get();
    } finally {
      TERMS.set(outer);
    }
  }

  private synchronized void end() {
    over = true;
    UNDER_WAY.remove(this);
  }

  /**
   * Only an evaluation that was also under way at the last look is stopped. A short one ends by
   * itself, and one that waits for another is not at fault.
   */
  private void look() {
    if (heapAtFirstLook < 0) {
      heapAtFirstLook = heapInUse();
    } else if (thread.getState() == Thread.State.RUNNABLE) {
      if (isLate(System.nanoTime())) {
        stop(late());
      } else if (cause != null || hasOutgrownItsHeap()) {
        stop(
            "%s: ran out of memory with a heap of %s; raise --heap"
                .formatted(activity.get(), terms.budget.heap));
      }
    }
  }

  private boolean isLate(long now) {
    return now - terms.stageStart.orElse(start) > terms.budget.nanos()
        || (hurried && now - start > LEAST_NANOS);
  }

  private String late() {
    return "%s: not finished after %s; raise --timeout"
        .formatted(activity.get(), Words.time(terms.budget.time));
  }

  private boolean hasOutgrownItsHeap() {
    if (heapInUse() - heapAtFirstLook <= terms.budget.bytes()) {
      return false;
    }
    // Garbage does not count.
    System.gc();
    return heapInUse() - heapAtFirstLook > terms.budget.bytes();
  }

  @SuppressWarnings({
    "deprecation",
    "removal"
  }) // Nothing else ends a computation that never checks.
  private void stop(String why) {
    try {
      synchronized (this) {
        if (!over) {
          cause = Objects.requireNonNullElse(cause, why);
          thread.stop();
        }
      }
    } catch (UnsupportedOperationException sinceJava20) {
      // A command's shutdown hook still tells what it has found.
      System.err.println("epochal: no verdict: " + why);
      System.exit(3);
    }
  }

  private static long heapInUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}

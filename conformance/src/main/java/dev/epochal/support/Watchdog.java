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
 * Limits the time and the heap of TLA+ evaluations that run in this JVM. TLC never checks for an
 * interrupt, so a timer thread has to stop the evaluating thread.
 */
public final class Watchdog {
  /**
   * The limits of an evaluation.
   *
   * @param time the limit for each evaluation, and for all the evaluations of one {@link #stage}
   *     together
   * @param heap how much one evaluation may add to the heap, written as for -Xmx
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

  /**
   * Smaller limits are raised to these, because just loading the spec on a busy machine can need
   * this much.
   */
  private static final long LEAST_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long LEAST_BYTES = 256 << 20;
  private static final long MILLIS_BETWEEN_LOOKS = 100;

  /** A thread's budget, and the start time of its stage if it is in one. */
  private record Context(Budget budget, OptionalLong stageStart) {}

  private static final ThreadLocal<Context> CONTEXT =
      new InheritableThreadLocal<>() {
        @Override
        protected Context initialValue() {
          return new Context(new Budget(Duration.ofMinutes(15), "1200m"), OptionalLong.empty());
        }
      };

  private static final Set<Watchdog> RUNNING = ConcurrentHashMap.newKeySet();
  private static volatile boolean hurried;

  static {
    new Timer("watchdog", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                try {
                  RUNNING.forEach(Watchdog::look);
                } catch (OutOfMemoryError full) {
                  // The evaluation that filled the heap gets the same error, and reports it.
                }
              }
            },
            0,
            MILLIS_BETWEEN_LOOKS);
  }

  private final Thread thread = Thread.currentThread();
  private final Context context = CONTEXT.get();
  private final long start = System.nanoTime();
  private final Supplier<String> activity;
  private long leastHeap = -1;
  private boolean over;
  private volatile @Nullable String cause;

  private Watchdog(Supplier<String> activity) {
    this.activity = activity;
  }

  /** Runs work under a budget. Threads that the work starts inherit the budget. */
  public static <T> T within(Budget budget, Supplier<T> work) {
    return under(new Context(budget, OptionalLong.empty()), work);
  }

  /** Runs work whose evaluations share one time limit, instead of having one each. */
  public static <T> T stage(Supplier<T> work) {
    return under(new Context(CONTEXT.get().budget, OptionalLong.of(System.nanoTime())), work);
  }

  /** Like {@link #stage}, for work that has no result. */
  public static void runStage(Runnable work) {
    stage(
        () -> {
          work.run();
          return work;
        });
  }

  /**
   * Cuts every evaluation's time limit to a few seconds, so that an interrupted command can print
   * its report and exit.
   */
  public static void hurry() {
    hurried = true;
  }

  /**
   * Runs an evaluation within the budget. If it exceeds that, this throws a {@link NoVerdict} that
   * names the activity.
   */
  public static <T> T guard(Supplier<String> activity, Supplier<T> evaluation) {
    Watchdog own = new Watchdog(activity);
    if (own.isLate(own.start)) {
      throw new NoVerdict(own.late());
    }
    try {
      try {
        RUNNING.add(own);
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
      // If the watchdog stopped the thread, TLC may have wrapped that in any other exception.
      if (own.cause == null) {
        throw failure;
      }
    }
    // Stopping a thread also interrupts it, which callers would take for a request to give up.
    Thread.interrupted();
    throw new NoVerdict(String.valueOf(own.cause));
  }

  private static <T> T under(Context context, Supplier<T> work) {
    Context outer = CONTEXT.get();
    CONTEXT.set(context);
    try {
      return work.get();
    } finally {
      CONTEXT.set(outer);
    }
  }

  private synchronized void end() {
    over = true;
    RUNNING.remove(this);
  }

  /**
   * Stops the evaluation if it is over its budget. The first look only records the heap, so short
   * evaluations are never stopped. Neither is a blocked thread, which may just be waiting for
   * another evaluation.
   */
  private void look() {
    if (leastHeap < 0) {
      leastHeap = heapInUse();
    } else if (thread.getState() == Thread.State.RUNNABLE) {
      if (isLate(System.nanoTime())) {
        stop(late());
      } else if (cause != null || hasOutgrownItsHeap()) {
        stop(
            "%s: ran out of memory with a heap of %s; raise --heap"
                .formatted(activity.get(), context.budget.heap));
      }
    }
  }

  private boolean isLate(long now) {
    return now - context.stageStart.orElse(start) > context.budget.nanos()
        || (hurried && now - start > LEAST_NANOS);
  }

  private String late() {
    return "%s: not finished after %s; raise --timeout"
        .formatted(activity.get(), Words.time(context.budget.time));
  }

  private boolean hasOutgrownItsHeap() {
    // The first look may have counted garbage that has been collected since.
    leastHeap = Math.min(leastHeap, heapInUse());
    if (heapInUse() - leastHeap <= context.budget.bytes()) {
      return false;
    }
    // Collect first, so that garbage is not counted.
    System.gc();
    return heapInUse() - leastHeap > context.budget.bytes();
  }

  /** Thread.stop is deprecated, but nothing else ends a computation that never checks. */
  @SuppressWarnings({"deprecation", "removal"})
  private void stop(String why) {
    try {
      synchronized (this) {
        if (!over) {
          cause = Objects.requireNonNullElse(cause, why);
          thread.stop();
        }
      }
    } catch (UnsupportedOperationException sinceJava20) {
      // Java 20 and later cannot stop a thread. On exit, the command's shutdown hook still prints
      // what has been found.
      System.err.println("epochal: no verdict: " + why);
      System.exit(3);
    }
  }

  private static long heapInUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}

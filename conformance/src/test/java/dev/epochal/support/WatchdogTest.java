package dev.epochal.support;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class WatchdogTest {
  @Test
  void anEvaluationThatOutgrowsItsHeapIsStopped() {
    Watchdog.Budget budget = new Watchdog.Budget(Duration.ofMinutes(2), "1m");
    // What earlier tests left behind would count as the heap's size at the start.
    System.gc();

    assertThatThrownBy(
            () -> Watchdog.within(budget, () -> Watchdog.guard(() -> "hoarding", this::hoard)))
        .isInstanceOf(NoVerdict.class)
        .hasMessage("hoarding: ran out of memory with a heap of 1m; raise --heap");
  }

  /** Slowly, so that the JVM's own heap does not run out between two looks. */
  private List<byte[]> hoard() {
    List<byte[]> kept = new ArrayList<>();
    for (long next = System.nanoTime(); kept.size() < 6_000; Thread.onSpinWait()) {
      if (System.nanoTime() - next > 0) {
        kept.add(new byte[100_000]);
        next = System.nanoTime() + 500_000;
      }
    }
    return kept;
  }
}

package dev.epochal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.run.ScenarioCheck;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ScenarioProgressTest {
  @Test
  void saysHowFarARunHasComeEveryFiveSeconds() {
    StringWriter err = new StringWriter();
    AtomicLong nanos = new AtomicLong();
    ScenarioCheck.Listener progress =
        new ProgressLines(new PrintWriter(err), false).ofScenarios(nanos::get);

    for (int second = 1; second <= 12; second++) {
      nanos.set(Duration.ofSeconds(second).toNanos());
      progress.advanced("long.scenario", 1_000 * second, 12_000);
    }

    assertThat(err.toString().lines())
        .containsExactly(
            "long.scenario: 5,000 of 12,000 calls run",
            "long.scenario: 10,000 of 12,000 calls run");
  }
}

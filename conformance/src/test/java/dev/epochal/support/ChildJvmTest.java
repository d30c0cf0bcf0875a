package dev.epochal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ChildJvmTest {
  /** Answers with the number of jobs that it has had, and runs out of memory past the job's. */
  static final class Counter {
    private static int jobs;

    private Counter() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
      ChildJvm.serve(
          Integer.class,
          (most, folder) -> ++jobs <= most ? jobs : new long[1 << 28].length,
          answer -> true);
    }
  }

  @Test
  void aChildIsUsedAgainAndNoJobIsTriedTwice() {
    assertThat(List.of(run(2), run(2))).containsExactly(1, 2);
    assertThatThrownBy(() -> run(2)).hasMessageContaining("ran out of memory");
  }

  private static int run(int most) {
    return new ChildJvm("count", Counter.class, List.of(), "64m", Duration.ofMinutes(2))
        .run(most, Map.of(), Integer.class, line -> false);
  }
}

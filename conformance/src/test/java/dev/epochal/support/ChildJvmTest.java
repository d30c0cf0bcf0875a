package dev.epochal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  /** Crashes at each of its first two starts, which it counts in the job's file. */
  static final class Crasher {
    private Crasher() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
      ChildJvm.serve(
          String.class,
          (file, folder) -> {
            String marks = Failable.get(() -> Files.readString(Path.of(file))) + "x";
            TextFile.write(Path.of(file), marks);
            if (marks.length() <= 2) {
              Runtime.getRuntime().halt(1);
            }
            return marks.length();
          },
          answer -> true);
    }
  }

  @Test
  void aCrashIsRetriedAsOftenAsAskedAndNoMore(@TempDir Path folder) throws IOException {
    assertThat(crash(Files.createFile(folder.resolve("twice")), 2)).isEqualTo(3);
    assertThatThrownBy(() -> crash(Files.createFile(folder.resolve("once")), 1))
        .hasMessageContaining("ended with status 1");
  }

  @Test
  void aChildIsUsedAgainButOnlyANewOneMayRunOutOfMemory() {
    assertThat(List.of(run(2), run(2), run(2))).containsExactly(1, 2, 1);
    assertThatThrownBy(() -> run(0)).hasMessageContaining("ran out of memory");
  }

  private static int crash(Path marks, int retries) {
    return new ChildJvm("crash", Crasher.class, List.of(), "64m", Duration.ofMinutes(2), retries)
        .run(marks.toString(), Map.of(), Integer.class, line -> false);
  }

  private static int run(int most) {
    return new ChildJvm("count", Counter.class, List.of(), "64m", Duration.ofMinutes(2), 0)
        .run(most, Map.of(), Integer.class, line -> false);
  }
}

package dev.epochal.incident;

import dev.epochal.cli.Epochal;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;

/**
 * Times run and run --explain on each linear {@link LongScenario}, or on those named, at one size
 * and at ten times that. It takes the thread's CPU time, less that of a scenario with no rounds.
 */
public final class RunBenchmark {
  private static final List<String> LINEAR = List.of("TABLES", "ONE_NAME", "ROWS", "FAILOVERS");

  private RunBenchmark() {}

  public static void main(String[] arguments) {
    List<String> names = arguments.length == 0 ? LINEAR : List.of(arguments);
    List<LongScenario> shapes = names.stream().map(LongScenario::valueOf).toList();
    System.out.println(
        "shape                  command           calls  CPU (s)     calls  CPU (s)  ratio");
    try (Scratch scratch = Scratch.open()) {
      Path file = scratch.folder().resolve("long.scenario");
      for (LongScenario shape : shapes) {
        // Or else the small size would pay for the JVM's warm-up, and flatter the ratio.
        mean(3, file, shape.text(rounds(shape)), "run --explain");
        compare(shape, file, "run");
        compare(shape, file, "run --explain");
      }
    }
  }

  /** Both sizes do the same work in all, one around the other, so a busy spell hits them alike. */
  private static void compare(LongScenario shape, Path file, String command) {
    String small = shape.text(rounds(shape));
    String large = shape.text(10 * rounds(shape));
    double startUp = mean(5, file, shape.text(0), command);
    double before = mean(5, file, small, command);
    double many = mean(1, file, large, command) - startUp;
    double few = (before + mean(5, file, small, command)) / 2 - startUp;
    System.out.printf(
        "%-22s %-13s %,9d %8.2f %,9d %8.2f %6.1f%n",
        shape, command, calls(small), few, calls(large), many, many / few);
  }

  /** Enough that the smaller size stands out from the noise of the start-up. */
  private static int rounds(LongScenario shape) {
    return switch (shape) {
      case TABLES -> 4_000;
      case ONE_NAME, FAILOVERS -> 2_000;
      case ROWS -> 10_000;
      case TABLES_AND_SETS -> 700;
      case TABLES_AND_CHECKPOINTS -> 200;
      case ONE_NAME_UNSETTLED -> 8;
    };
  }

  private static long calls(String scenario) {
    return scenario.lines().filter(line -> !line.startsWith("expect")).count();
  }

  private static double mean(int tries, Path file, String scenario, String command) {
    TextFile.write(file, scenario);
    String[] words =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(file.toString()))
            .toArray(String[]::new);
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    long start = cpuNanos();
    for (int i = 0; i < tries; i++) {
      Validate.validState(Epochal.run(nowhere, nowhere, words) == 0);
    }
    return (cpuNanos() - start) / 1e9 / tries;
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}

package dev.epochal.check.validate;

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
 * Times run and run --explain on each {@link LongScenario}, or on those named, at one size and at
 * ten times that. It takes the thread's CPU time, less that of a scenario with no rounds.
 */
public final class RunBenchmark {
  private static final int TRIES = 2;

  private RunBenchmark() {}

  public static void main(String[] arguments) {
    List<LongScenario> shapes =
        arguments.length == 0
            ? List.of(LongScenario.values())
            : Stream.of(arguments).map(LongScenario::valueOf).toList();
    try (Scratch scratch = Scratch.open()) {
      Path file = scratch.folder().resolve("long.scenario");
      // Or else the first of the small ones would pay for the JVM's warm-up, and flatter its ratio.
      seconds(file, LongScenario.TABLES.text(rounds(LongScenario.TABLES)), "run --explain");
      double startUp = seconds(file, LongScenario.TABLES.text(0), "run");
      System.out.printf("Start-up, which is taken off: %.2f s%n", startUp);
      System.out.println(
          "shape                  command           calls  CPU (s)     calls  CPU (s)  ratio");
      for (LongScenario shape : shapes) {
        String small = shape.text(rounds(shape));
        String large = shape.text(10 * rounds(shape));
        for (String command : List.of("run", "run --explain")) {
          double many = seconds(file, large, command) - startUp;
          double few = seconds(file, small, command) - startUp;
          System.out.printf(
              "%-22s %-13s %,9d %8.2f %,9d %8.2f %6.1f%n",
              shape, command, calls(small), few, calls(large), many, many / few);
        }
      }
    }
  }

  /** Enough that the smaller size stands out from the noise of the start-up. */
  private static int rounds(LongScenario shape) {
    return switch (shape) {
      case TABLES -> 4_000;
      case ONE_NAME, FAILOVERS -> 2_000;
      case ROWS -> 10_000;
      case TABLES_AND_SETS -> 700;
      case TABLES_AND_CHECKPOINTS -> 100;
      case ONE_NAME_UNSETTLED -> 8;
    };
  }

  private static long calls(String scenario) {
    return scenario.lines().filter(line -> !line.startsWith("expect")).count();
  }

  private static double seconds(Path file, String scenario, String command) {
    TextFile.write(file, scenario);
    String[] words =
        Stream.concat(Stream.of(command.split(" ")), Stream.of(file.toString()))
            .toArray(String[]::new);
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    long least = Long.MAX_VALUE;
    for (int i = 0; i < TRIES; i++) {
      long start = cpuNanos();
      Validate.validState(Epochal.run(nowhere, nowhere, words) == 0);
      least = Math.min(least, cpuNanos() - start);
    }
    return least / 1e9;
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}

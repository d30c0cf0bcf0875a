package dev.epochal.check.validate;

import dev.epochal.cli.Epochal;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;

/**
 * Times run --explain on each {@link LongScenario}, or on those named, at one size and at ten times
 * that. It takes the thread's CPU time in a warm JVM, less that of a scenario with no rounds.
 */
public final class RunBenchmark {
  private static final Map<LongScenario, Integer> ROUNDS =
      Map.of(
          LongScenario.TABLES, 1_000,
          LongScenario.ONE_NAME, 400,
          LongScenario.ROWS, 2_000,
          LongScenario.FAILOVERS, 400,
          LongScenario.TABLES_AND_SETS, 300,
          LongScenario.ONE_NAME_UNSETTLED, 5);

  private RunBenchmark() {}

  public static void main(String[] arguments) {
    List<LongScenario> shapes =
        arguments.length == 0
            ? List.of(LongScenario.values())
            : Stream.of(arguments).map(LongScenario::valueOf).toList();
    System.out.println("shape                  calls  CPU (s)     calls  CPU (s)  ratio");
    try (Scratch scratch = Scratch.open()) {
      Path file = scratch.folder().resolve("long.scenario");
      for (LongScenario shape : shapes) {
        int rounds = ROUNDS.getOrDefault(shape, 100);
        String small = shape.text(rounds);
        String large = shape.text(10 * rounds);
        // The large one goes first, to warm the JVM.
        seconds(file, large);
        double startUp = least(3, file, shape.text(0));
        double few = least(3, file, small) - startUp;
        double many = seconds(file, large) - startUp;
        System.out.printf(
            "%-18s %,9d %8.2f %,9d %8.2f %6.1f%n",
            shape, calls(small), few, calls(large), many, many / few);
      }
    }
  }

  private static long calls(String scenario) {
    return scenario.lines().filter(line -> !line.startsWith("expect")).count();
  }

  private static double least(int tries, Path file, String scenario) {
    return Stream.generate(() -> seconds(file, scenario))
        .limit(tries)
        .reduce(Double.MAX_VALUE, Math::min);
  }

  private static double seconds(Path file, String scenario) {
    TextFile.write(file, scenario);
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Validate.validState(Epochal.run(nowhere, nowhere, "run", "--explain", file.toString()) == 0);
    return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;
  }
}

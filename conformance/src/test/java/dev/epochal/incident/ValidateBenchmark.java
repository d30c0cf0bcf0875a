package dev.epochal.incident;

import dev.epochal.engines.Judge;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.Validate;

/**
 * Times validate on logs over 1,000 tables in which 1% of the steps are checkpoints or pickups.
 * Each size gets a JVM of its own, whose start and warm-up count.
 */
public final class ValidateBenchmark {
  private ValidateBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length == 2) {
      measure(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
      return;
    }
    System.out.println("    steps  wall (s)  CPU (s)  steps a second  peak memory");
    for (int steps : List.of(100_000, 1_000_000)) {
      try (Scratch scratch = Scratch.open()) {
        Path log = scratch.folder().resolve("log.jsonl");
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(log))) {
          new CarefulRun(1, 1_000, (move, line) -> out.println(line)).run(steps, 200, 100);
        }
        List<String> flags = List.of("-XX:+UseSerialGC", "-Xmx1200m");
        ProcessBuilder child =
            scratch.java(flags, ValidateBenchmark.class, log.toString(), "" + steps);
        Validate.validState(scratch.start(child.inheritIO()).waitFor() == 0);
      }
    }
  }

  private static void measure(Path log, int steps) throws IOException {
    long start = System.nanoTime();
    Report report =
        new Validation(new Judge(RuleSet.current(Spec.shipped()))).run(List.of(log), false);
    double wall = (System.nanoTime() - start) / 1e9;
    Validate.validState(report.status() == Status.NOTHING_NEW, "%s", report);
    Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    System.out.printf(
        "%,9d %9.1f %8.1f %,15.0f  %s%n", steps, wall, cpu.toMillis() / 1e3, steps / wall, peak());
  }

  private static String peak() throws IOException {
    Path status = Path.of("/proc/self/status");
    return (Files.exists(status) ? Files.readAllLines(status) : List.<String>of())
        .stream()
            .filter(line -> line.startsWith("VmHWM:"))
            .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MiB")
            .findFirst()
            .orElse("unknown");
  }
}

package dev.epochal.maintain.bench;

import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Times whole processes, start-up included. */
final class Stopwatch {
  /** A process's output, and how long it took. The CPU time includes that of its children. */
  record Run(String output, Duration wall, Duration cpu) {}

  private Stopwatch() {}

  /** Runs a process to its end. Its exit status must be 0, or 1 if it may find something. */
  static Run run(Scratch scratch, String name, ProcessBuilder command, boolean mayFind) {
    Path log = scratch.folder().resolve(UUID.randomUUID() + ".log");
    try {
      long start = System.nanoTime();
      Process process =
          scratch.start(command.redirectErrorStream(true).redirectOutput(log.toFile()));
      Duration cpu = cpuTimeUntilItEnds(process);
      Duration wall = Duration.ofNanos(System.nanoTime() - start);
      int status = process.exitValue();
      String output = Files.readString(log);
      if (status != 0 && !(mayFind && status == 1)) {
        String gist =
            output
                .lines()
                .filter(line -> line.matches("(FAILED|NO VERDICT|epochal:).*"))
                .findFirst()
                .orElse(StringUtils.right(output, 600));
        throw new NoVerdict(name + " ended with status " + status + ". " + gist);
      }
      return new Run(output, wall, cpu);
    } catch (IOException e) {
      throw new NoVerdict(name + " could not be run: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }

  /** Polls each process, because a killed child does not add its CPU time to its parent's. */
  private static Duration cpuTimeUntilItEnds(Process process) throws InterruptedException {
    Map<Long, Duration> times = new HashMap<>();
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      Stream.concat(Stream.of(process.toHandle()), process.descendants())
          .forEach(
              each -> each.info().totalCpuDuration().ifPresent(cpu -> times.put(each.pid(), cpu)));
    }
    return times.values().stream().reduce(Duration.ZERO, Duration::plus);
  }
}

package dev.epochal.maintain.bench;

import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/** Times whole processes, start-up included. */
final class Stopwatch {
  private Stopwatch() {}

  static Duration time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Gives what the process said. One that fails is not worth timing, so it leaves no verdict. */
  static String run(Scratch scratch, String name, ProcessBuilder command, Set<Integer> fine) {
    Path log = scratch.folder().resolve(UUID.randomUUID() + ".log");
    try {
      int status =
          scratch.start(command.redirectErrorStream(true).redirectOutput(log.toFile())).waitFor();
      String said = Files.readString(log);
      if (!fine.contains(status)) {
        String gist =
            said.lines()
                .filter(line -> line.matches("(FAILED|NO VERDICT|epochal:).*"))
                .findFirst()
                .orElse(StringUtils.right(said, 600));
        throw new NoVerdict(name + " ended with status " + status + ". " + gist);
      }
      return said;
    } catch (IOException e) {
      throw new NoVerdict(name + " could not be run: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }
}

package dev.epochal.maintain.bench;

import dev.epochal.support.Folders;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Times the program's commands, which share a cache that starts empty. */
final class Commands implements AutoCloseable {
  private final Class<?> program;
  private final Measures measures;
  private final Scratch scratch = Scratch.open();
  private final Path cache = scratch.folder().resolve("cache");

  Commands(Class<?> program, Measures measures) {
    this.program = program;
    this.measures = measures;
  }

  Duration time(String... arguments) {
    boolean reviews = arguments[0].equals("review");
    String name = "epochal " + String.join(" ", arguments).replace(scratch.folder() + "/", "");
    // As the installed command runs them.
    ProcessBuilder command =
        scratch.java(
            List.of("-XX:+UseSerialGC", "-Xmx1200m", "-XX:TieredStopAtLevel=" + (reviews ? 1 : 4)),
            program,
            arguments);
    command
        .command()
        .addAll(List.of("--cache", cache.toString(), "--out", scratch.folder().toString()));
    return measures.note(
        name,
        Stopwatch.time(
            () -> Stopwatch.run(scratch, name, command, reviews ? Set.of(0, 1) : Set.of(0))));
  }

  /** Writes a file, and gives its path. */
  String file(String name, String text) {
    Path file = scratch.folder().resolve(name);
    TextFile.write(file, text);
    return file.toString();
  }

  /** Others, whose cache starts as this one is now. */
  Commands copy() {
    Commands copy = new Commands(program, measures);
    try {
      Files.createDirectory(copy.cache);
      for (Path entry : Folders.filesUnder(cache)) {
        Files.copy(entry, copy.cache.resolve(cache.relativize(entry)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return copy;
  }

  @Override
  public void close() {
    scratch.close();
  }
}

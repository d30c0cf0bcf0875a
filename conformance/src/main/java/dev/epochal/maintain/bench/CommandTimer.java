package dev.epochal.maintain.bench;

import dev.epochal.support.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** Times the commands of one build. They share a cache, which starts empty. */
final class CommandTimer implements AutoCloseable {
  /** A build of Epochal, with the command line that starts it. */
  record Program(String name, Function<Scratch, ProcessBuilder> start) {
    /** This build, with the same JVM flags as the installed command has. */
    static Program own(Class<?> main) {
      List<String> flags =
          List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m");
      return new Program("epochal", scratch -> scratch.java(flags, main));
    }

    static Program installed(Path command) {
      return new Program("the other", scratch -> new ProcessBuilder(command.toString()));
    }
  }

  private final Program program;
  private final Measures measures;
  private final Scratch scratch = Scratch.open();
  private final Path cache = scratch.folder().resolve("cache");

  CommandTimer(Program program, Measures measures) {
    this.program = program;
    this.measures = measures;
  }

  Stopwatch.Run time(String... arguments) {
    String name =
        program.name() + " " + String.join(" ", arguments).replace(scratch.folder() + "/", "");
    ProcessBuilder command = program.start().apply(scratch);
    command.command().addAll(List.of(arguments));
    command
        .command()
        .addAll(List.of("--cache", cache.toString(), "--out", scratch.folder().toString()));
    // A review or a long simulation is expected to find things.
    boolean mayFind = arguments[0].equals("review") || List.of(arguments).contains("--simulate");
    Set<Integer> goodStatuses = mayFind ? Set.of(0, 1) : Set.of(0);
    Stopwatch.Run run = Stopwatch.run(scratch, name, command, goodStatuses);
    measures.note(name, run.wall());
    return run;
  }

  /** Writes a temporary file, and returns its path. */
  String file(String name, String text) {
    scratch.write(Map.of(name, text));
    return scratch.folder().resolve(name).toString();
  }

  /** Returns another timer, which starts with a copy of this one's cache. */
  CommandTimer copy() {
    CommandTimer copy = new CommandTimer(program, measures);
    Uncheck.run(() -> PathUtils.copyDirectory(cache, copy.cache));
    return copy;
  }

  @Override
  public void close() {
    scratch.close();
  }
}

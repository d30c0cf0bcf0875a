package dev.epochal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * In the C locale the JVM cannot name a file with an accent, and garbles such an argument before
 * main sees it. No flag changes that, so the command is run again under a UTF-8 locale.
 */
final class Utf8Restart {
  private static final String RESTARTED = "epochal.restarted";
  private static final Path RAW_ARGUMENTS = Path.of("/proc/self/cmdline");

  private Utf8Restart() {}

  static boolean isNeeded(String[] arguments) {
    Stream<String> places =
        Stream.of(
            System.getProperty("user.dir"),
            System.getProperty("user.home"),
            System.getenv("EPOCHAL_CACHE"),
            System.getenv("XDG_CACHE_HOME"));
    return "ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))
        && !Boolean.getBoolean(RESTARTED)
        && Stream.concat(Stream.of(arguments), places)
            .filter(Objects::nonNull)
            .anyMatch(text -> text.chars().anyMatch(c -> c > 127))
        && Files.isReadable(RAW_ARGUMENTS);
  }

  /** The exit status of the restarted command. Its arguments travel percent-encoded. */
  static int run(String[] arguments) {
    try (Scratch scratch = Scratch.open()) {
      List<String> raw =
          List.of(new String(Files.readAllBytes(RAW_ARGUMENTS), UTF_8).split("\0", -1));
      int end = raw.size() - 1;
      int start = Math.max(0, end - arguments.length);
      String[] encoded =
          raw.subList(start, end).stream()
              .map(argument -> URLEncoder.encode(argument, UTF_8))
              .toArray(String[]::new);
      List<String> flags =
          Stream.concat(
                  raw.stream().limit(start).filter(flag -> flag.matches("-[XD].*")),
                  Stream.of("-D" + RESTARTED + "=true"))
              .toList();
      ProcessBuilder command = scratch.java(flags, Epochal.class, encoded).inheritIO();
      command.environment().put("LC_ALL", "C.UTF-8");
      return scratch.start(command).onExit().join().exitValue();
    } catch (IOException e) {
      throw new NoVerdict("a path has an accent, which needs LC_ALL=C.UTF-8: " + e, e);
    }
  }

  static String[] decoded(String[] arguments) {
    return Boolean.getBoolean(RESTARTED)
        ? Stream.of(arguments).map(text -> URLDecoder.decode(text, UTF_8)).toArray(String[]::new)
        : arguments;
  }
}

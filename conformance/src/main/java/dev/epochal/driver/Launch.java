package dev.epochal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.epochal.support.BadInput;
import dev.epochal.support.Resources;
import dev.epochal.support.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * How to start a driver.
 *
 * @param command a shell command
 * @param option the command-line option with which a user starts this driver
 * @param files the source files, by name, of a driver that ships with Epochal. Such a driver runs
 *     in a temporary folder that holds them.
 */
public record Launch(String command, String option, Map<String, String> files) {
  public static Launch of(String command) {
    if (command.isBlank()) {
      throw new BadInput("the driver's command is empty");
    }
    return new Launch(command, "--driver " + Words.shell(command), Map.of());
  }

  /** The shipped driver on a build of WiredTiger, which must have the Python bindings. */
  public static Launch ofWiredTiger(Path build) {
    if (!Files.isDirectory(build.resolve("lang/python/wiredtiger"))) {
      String advice = "Name WiredTiger's build folder, made with -DENABLE_PYTHON=1";
      throw new BadInput(build + ": has no lang/python/wiredtiger. " + advice);
    }
    return new Launch(
        "exec python3 driver.py " + Words.shell(build.toAbsolutePath().toString()),
        "--wiredtiger " + Words.shell(build.toString()),
        Resources.under("dev/epochal/driver/wiredtiger").entrySet().stream()
            .collect(toMap(Map.Entry::getKey, file -> new String(file.getValue(), UTF_8))));
  }
}

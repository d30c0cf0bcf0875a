package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.driver.Driver;
import dev.epochal.driver.KnownDifferences;
import dev.epochal.driver.Launch;
import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that replace the Java engine with an engine in another process. */
final class DriverOption {
  @Option(
      names = "--driver",
      paramLabel = "COMMAND",
      description = "Compare the engine that this shell command runs. See docs/your-engine.md.")
  private @Nullable String command;

  @Option(
      names = "--wiredtiger",
      paramLabel = "BUILD",
      description = "Compare WiredTiger, as built in this folder with its Python bindings.")
  private @Nullable Path build;

  @Option(
      names = "--known",
      paramLabel = "FILE",
      description = "Differences that are known, each with its reason. They fail nothing.")
  private @Nullable Path known;

  @Option(
      names = "--driver-timeout",
      paramLabel = "SECONDS",
      description = "How long a reply may take (default: " + Driver.USUAL_SECONDS + ").")
  private @Nullable Integer seconds;

  boolean isGiven() {
    boolean given = command != null || build != null;
    if (command != null && build != null) {
      throw new BadInput("give either --driver or --wiredtiger");
    } else if (seconds != null && (!given || seconds < 1)) {
      throw new BadInput(
          "--driver-timeout takes a positive number of seconds, and needs --driver or --wiredtiger");
    } else if (known != null && !given) {
      throw new BadInput("--known needs --driver or --wiredtiger");
    }
    return given;
  }

  Driver start() {
    return new Driver(
        build == null ? Launch.of(requireNonNull(command)) : Launch.ofWiredTiger(build),
        known == null ? KnownDifferences.NONE : KnownDifferences.read(known),
        Duration.ofSeconds(seconds == null ? Driver.USUAL_SECONDS : seconds));
  }
}

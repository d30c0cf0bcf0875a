package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.check.driver.Driver;
import dev.epochal.support.BadInput;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** An engine in another process, in place of the Java engine. */
final class DriverOption {
  @Option(
      names = "--driver",
      paramLabel = "COMMAND",
      description = "Compare the engine that this shell command runs. See docs/your-engine.md.")
  private @Nullable String command;

  @Option(
      names = "--driver-timeout",
      paramLabel = "SECONDS",
      description = "How long a reply may take (default: " + Driver.USUAL_SECONDS + ").")
  private @Nullable Integer seconds;

  boolean isGiven() {
    if (seconds != null && (command == null || seconds < 1)) {
      throw new BadInput("--driver-timeout takes a positive number of seconds, and needs --driver");
    }
    return command != null;
  }

  Driver start() {
    return new Driver(
        requireNonNull(command),
        Duration.ofSeconds(seconds == null ? Driver.USUAL_SECONDS : seconds));
  }
}

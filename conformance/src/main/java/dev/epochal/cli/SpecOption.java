package dev.epochal.cli;

import dev.epochal.model.Spec;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The spec that a command reads. */
final class SpecOption {
  @Option(
      names = "--spec",
      paramLabel = "DIR",
      description = "An edited copy of the spec, in place of the shipped one.")
  private @Nullable Path folder;

  Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  Spec read() {
    return folder().map(Spec::in).orElseGet(Spec::shipped);
  }
}

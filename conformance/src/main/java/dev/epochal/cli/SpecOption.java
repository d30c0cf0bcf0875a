package dev.epochal.cli;

import dev.epochal.model.Spec;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the spec, and whether it is compiled or interpreted. */
final class SpecOption {
  @Option(
      names = "--spec",
      paramLabel = "DIR",
      description = "An edited copy of the spec, in place of the shipped one.")
  private @Nullable Path folder;

  @Option(
      names = "--interpret",
      description = "Compile nothing: TLC's interpreter evaluates the spec, many times slower.")
  private boolean interpret;

  Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  Spec read() {
    return folder().map(Spec::in).orElseGet(Spec::shipped).interpreted(interpret);
  }
}

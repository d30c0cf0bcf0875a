package dev.epochal.cli;

import dev.epochal.model.Spec;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reads the spec. */
abstract class SpecCommand extends Subcommand {
  @Option(
      names = "--spec",
      paramLabel = "DIR",
      description = "An edited copy of the spec, in place of the shipped one.")
  private @Nullable Path folder;

  @Option(
      names = "--interpret",
      description = "Compile nothing: TLC's interpreter evaluates the spec, many times slower.")
  private boolean interpret;

  private @Nullable Spec spec;

  Optional<Path> specFolder() {
    return Optional.ofNullable(folder);
  }

  Spec spec() {
    if (spec == null) {
      spec = (folder == null ? Spec.shipped() : Spec.in(folder)).interpreted(interpret);
    }
    return spec;
  }

  /** Makes {@link #spec} read the files again, since they may have been edited. */
  void forgetSpec() {
    spec = null;
  }
}

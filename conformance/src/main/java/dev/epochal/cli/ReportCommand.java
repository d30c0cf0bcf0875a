package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.report.Format;
import dev.epochal.report.Report;
import dev.epochal.spec.Spec;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A command that prints a report and exits with its status. */
abstract class ReportCommand implements Callable<Integer> {
  @CommandLine.Spec private @Nullable CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, markdown or json (default: text).")
  private Format format = Format.TEXT;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where scenarios are saved (default: epochal-out).")
  private Path out = Path.of("epochal-out");

  @Option(
      names = "--spec",
      paramLabel = "DIR",
      description = "An edited copy of the spec, in place of the shipped one.")
  private @Nullable Path specFolder;

  abstract Report report();

  @Override
  public Integer call() {
    Report report = report().savedIn(out);
    requireNonNull(command).commandLine().getOut().print(format.render(report));
    return report.status().exitCode();
  }

  Spec spec() {
    return specFolder == null ? Spec.shipped() : Spec.in(specFolder);
  }

  Optional<Path> specFolder() {
    return Optional.ofNullable(specFolder);
  }

  PrintWriter err() {
    return requireNonNull(command).commandLine().getErr();
  }
}

package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import dev.epochal.report.Format;
import dev.epochal.report.JunitXml;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.spec.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.TextFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** A command that prints a report and exits with its status. */
abstract class ReportCommand implements Callable<Integer> {
  @CommandLine.Spec private @Nullable CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, markdown, json or html (default: text).")
  private Format format = Format.TEXT;

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Also write the result as JUnit XML, for a CI dashboard.")
  private @Nullable Path junitXml;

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
    // Written first, so that a run that dies does not leave an earlier run's pass behind.
    writeXml(unfinished(Status.NO_VERDICT, "the run did not finish"));
    // A page draws the scenarios that pass too, and the XML lists them.
    OptionSpec explain = requireNonNull(command).findOption("--explain");
    boolean forXmlOnly = explain != null && format != Format.HTML && !explain.<Boolean>getValue();
    if (explain != null && (format == Format.HTML || junitXml != null)) {
      explain.setValue(true);
    }
    Report report;
    try {
      report = report().savedIn(out);
    } catch (BadInput | NoVerdict e) {
      writeXml(
          unfinished(e instanceof BadInput ? Status.BAD_INPUT : Status.NO_VERDICT, e.getMessage()));
      throw e;
    }
    writeXml(report);
    Report printed = forXmlOnly ? report.without(Section.EXPLANATION) : report;
    command.commandLine().getOut().print(format.render(printed, Ansi.AUTO.enabled()));
    return report.status().exitCode();
  }

  Spec spec() {
    return specFolder == null ? Spec.shipped() : Spec.in(specFolder);
  }

  Optional<Path> specFolder() {
    return Optional.ofNullable(specFolder);
  }

  Path outFolder() {
    return out;
  }

  PrintWriter err() {
    return requireNonNull(command).commandLine().getErr();
  }

  private Report unfinished(Status status, @Nullable String cause) {
    return new Report(requireNonNull(command).name(), status, "NO VERDICT: " + cause, List.of());
  }

  private void writeXml(Report report) {
    if (junitXml != null) {
      TextFile.write(junitXml, JunitXml.render(report));
    }
  }
}

package dev.epochal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.tlc.TlcFailure;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code epochal} command. */
@Command(
    name = "epochal",
    description = "Checks, replays and reviews the schema-epoch protocol.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    version = "epochal 0.1.0",
    subcommands = {
      VerifyCommand.class,
      CheckCommand.class,
      ConformCommand.class,
      RunCommand.class,
      ReviewCommand.class,
      RulesCommand.class,
      ProposeCommand.class,
      ObligationsCommand.class,
      FindCommand.class,
      HistoryCommand.class,
      RemediesCommand.class,
      ValidateCommand.class,
      ExportCommand.class,
      DriverCommand.class,
      StressCommand.class,
      PinCommand.class,
      MutateCommand.class,
      BenchCommand.class,
      ServeCommand.class,
      WorkCommand.class,
    })
public final class Epochal {
  private Epochal() {}

  public static void main(String[] arguments) {
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /** Runs a command, with its results on {@code out} and its progress and errors on {@code err}. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    try {
      return new CommandLine(new Epochal())
          .setOut(out)
          .setErr(err)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, err))
          .execute(arguments);
    } catch (VirtualMachineError | LinkageError e) {
      return explain(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Whatever goes wrong, the exit status is never that of a verdict. */
  private static int explain(Throwable failure, PrintWriter err) {
    if (failure instanceof BadInput || failure instanceof InvalidPathException) {
      err.println("epochal: " + failure.getMessage());
      return Status.BAD_INPUT.exitCode();
    }
    err.println(
        "epochal: no verdict: "
            + (failure instanceof NoVerdict || failure instanceof TlcFailure
                ? failure.getMessage()
                : failure));
    if (!(failure instanceof NoVerdict
        || failure instanceof TlcFailure
        || failure instanceof OutOfMemoryError)) {
      failure.printStackTrace(err);
    }
    return Status.NO_VERDICT.exitCode();
  }
}

package dev.epochal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Parallel;
import dev.epochal.support.Resources;
import dev.epochal.tla.TlcFailure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code epochal} command. */
@Command(
    name = "epochal",
    description = "Checks, replays and reviews the schema-epoch protocol.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:Nothing new was found.",
      "1:Something was.",
      "2:Bad input or usage.",
      "3:No verdict: something could not be checked, or a limit was hit."
    },
    footer = "%nExample: epochal review no-checkpoint-floor")
public final class Epochal {

  private Epochal() {}

  public static void main(String[] arguments) {
    Parallel.thread(() -> runAndExit(arguments)).start();
  }

  private static void runAndExit(String[] arguments) {
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    try {
      System.exit(run(out, err, arguments));
    } catch (RuntimeException | Error e) {
      System.exit(explain(e, err));
    }
  }

  /** Runs a command, with its results on {@code out} and its progress and errors on {@code err}. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    try {
      int status =
          commandLine()
              .setOut(out)
              .setErr(err)
              .setParameterExceptionHandler((misuse, given) -> explainUsage(misuse, given, err))
              .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, err))
              .execute(arguments);
      if (out.checkError()) {
        complain("standard output could not be written", err);
        return status == Status.NOTHING_NEW.exitCode() ? Status.NO_VERDICT.exitCode() : status;
      }
      return status;
    } catch (VirtualMachineError | LinkageError | AssertionError e) {
      return explain(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  static CommandLine commandLine() {
    CommandLine root = new CommandLine(new Epochal());
    // The build writes the version of the pom into this resource.
    root.getCommandSpec()
        .version("epochal " + Resources.text("dev/epochal/cli/version.txt").strip());
    CommandGroups.addTo(root);
    return root.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  private static int explainUsage(ParameterException misuse, String[] given, PrintWriter err) {
    if (given.length == 0) {
      complain("a command is needed", err);
      misuse.getCommandLine().usage(err);
    } else {
      complain(misuse.getMessage(), err);
      UnmatchedArgumentException.printSuggestions(misuse, err);
      err.println("Try: " + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    }
    return Status.BAD_INPUT.exitCode();
  }

  /**
   * Prints an error, and returns the exit status 2 or 3. A failure must never exit with 0 or 1,
   * which are verdicts.
   */
  static int explain(Throwable failure, PrintWriter err) {
    if (failure instanceof BadInput || failure instanceof InvalidPathException) {
      complain(failure.getMessage(), err);
      return Status.BAD_INPUT.exitCode();
    }
    if (failure instanceof NoVerdict || failure instanceof TlcFailure) {
      complain("no verdict: " + failure.getMessage(), err);
    } else {
      complain("no verdict: " + failure, err);
      if (!(failure instanceof VirtualMachineError)) {
        failure.printStackTrace(err);
      }
    }
    return Status.NO_VERDICT.exitCode();
  }

  /** Replaces control characters in the message, because it may quote a user's file. */
  private static void complain(@Nullable String message, PrintWriter err) {
    ProgressLines.erase(err);
    err.println(("epochal: " + message).replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
  }
}

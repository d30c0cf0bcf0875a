package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Gives a subcommand its output streams and picocli's description of it. */
abstract class Subcommand {
  @Spec private @Nullable CommandSpec command;

  CommandSpec command() {
    return requireNonNull(command);
  }

  PrintWriter out() {
    return command().commandLine().getOut();
  }

  PrintWriter err() {
    return command().commandLine().getErr();
  }

  void warn(String message) {
    err().println("epochal: " + message);
  }
}

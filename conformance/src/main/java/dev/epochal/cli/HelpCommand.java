package dev.epochal.cli;

import dev.epochal.support.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "help",
    description = "List the commands, or show how to use one.",
    footer = "%nExample: epochal help review")
final class HelpCommand extends Subcommand implements Runnable {

  @Parameters(paramLabel = "COMMAND", arity = "0..1", description = "The command to explain.")
  private @Nullable String name;

  @Override
  public void run() {
    CommandLine root = command().root().commandLine();
    if (name != null) {
      Words.requireKnown("command", name, root.getSubcommands().keySet());
    }
    root.getSubcommands().getOrDefault(name, root).usage(root.getOut());
  }
}

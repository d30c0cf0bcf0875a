package dev.epochal.cli;

import dev.epochal.support.Words;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** The commands that describe the command line itself. */
final class ShellCommands {
  private ShellCommands() {}

  @Command(
      name = "help",
      description = "List the commands, or show how to use one.",
      footer = "%nExample: epochal help review")
  static final class HelpCommand extends Subcommand implements Runnable {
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

  @Command(
      name = "completion",
      description = "Print a completion script for bash or zsh.",
      footer = "%nExample: epochal completion > ~/.epochal-completion.sh")
  static final class CompletionCommand extends Subcommand implements Runnable {
    @Override
    public void run() {
      CommandSpec root = command().root();
      out().println(AutoComplete.bash(root.name(), root.commandLine()));
    }
  }
}

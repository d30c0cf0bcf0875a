package dev.epochal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    name = "completion",
    description = "Print a completion script for bash or zsh.",
    footer = "%nExample: epochal completion > ~/.epochal-completion.sh")
final class CompletionCommand extends Subcommand implements Runnable {

  @Override
  public void run() {
    CommandSpec root = command().root();
    out().println(AutoComplete.bash(root.name(), root.commandLine()));
  }
}

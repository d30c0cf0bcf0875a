package dev.epochal.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a completion script for bash or zsh.",
    footer = "%nExample: epochal completion > ~/.epochal-completion.sh")
final class CompletionCommand implements Runnable {
  @Spec private @Nullable CommandSpec command;

  @Override
  public void run() {
    CommandSpec root = requireNonNull(command).root();
    root.commandLine().getOut().println(AutoComplete.bash(root.name(), root.commandLine()));
  }
}

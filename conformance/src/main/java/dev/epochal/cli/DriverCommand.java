package dev.epochal.cli;

import dev.epochal.driver.JavaDriver;
import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.JavaEngine;
import dev.epochal.model.RuleSet;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "driver",
    description = "Run the Java engine as a driver, on standard input and output.",
    footer = "%nExample: epochal conform --scope window --driver 'epochal driver'")
final class DriverCommand extends Subcommand implements Runnable {
  @Option(names = "--proposal", paramLabel = "NAME", description = "Run this proposal's Java twin.")
  private String proposal = RuleSet.CURRENT;

  @Override
  public void run() {
    // Like the other commands, this accepts a shipped proposal's file in place of its name.
    String name = Words.kebab(proposal.replaceFirst("(?:.*/)?(.*)\\.tla", "$1"));
    String noTwin = proposal + " has no Java twin. These do: " + String.join(", ", Twins.names());
    Rules rules = JavaEngine.twinOf(name).orElseThrow(() -> new BadInput(noTwin));
    new JavaDriver(rules).serve(System.in, out());
  }
}

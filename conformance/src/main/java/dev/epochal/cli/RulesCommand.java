package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "rules", hidden = true)
final class RulesCommand {}

package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "obligations", hidden = true)
final class ObligationsCommand {}

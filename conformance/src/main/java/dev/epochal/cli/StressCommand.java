package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "stress", hidden = true)
final class StressCommand {}

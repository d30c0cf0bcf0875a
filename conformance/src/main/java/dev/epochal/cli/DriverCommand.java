package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "driver", hidden = true)
final class DriverCommand {}

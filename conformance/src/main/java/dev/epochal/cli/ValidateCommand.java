package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "validate", hidden = true)
final class ValidateCommand {}

package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "find", hidden = true)
final class FindCommand {}

package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "work", hidden = true)
final class WorkCommand {}

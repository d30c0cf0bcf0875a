package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "remedies", hidden = true)
final class RemediesCommand {}

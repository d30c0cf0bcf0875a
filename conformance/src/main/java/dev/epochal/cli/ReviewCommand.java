package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "review", hidden = true)
final class ReviewCommand {}

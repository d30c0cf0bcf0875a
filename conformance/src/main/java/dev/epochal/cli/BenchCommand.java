package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "bench", hidden = true)
final class BenchCommand {}

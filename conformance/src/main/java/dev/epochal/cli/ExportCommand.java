package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "export", hidden = true)
final class ExportCommand {}

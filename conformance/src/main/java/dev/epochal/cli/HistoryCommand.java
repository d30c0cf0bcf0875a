package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "history", hidden = true)
final class HistoryCommand {}

package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "mutate", hidden = true)
final class MutateCommand {}

package dev.epochal.cli;

import picocli.CommandLine.Command;

@Command(name = "propose", hidden = true)
final class ProposeCommand {}

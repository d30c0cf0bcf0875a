package dev.epochal.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that lets the careful client break some obligations. */
final class WithoutOption {
  @Option(
      names = "--without",
      paramLabel = "OBLIGATION",
      split = ",",
      description = "Let the careful client break this obligation.")
  private List<String> obligations = new ArrayList<>();

  List<String> obligations() {
    return obligations;
  }
}

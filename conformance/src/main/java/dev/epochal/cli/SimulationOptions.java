package dev.epochal.cli;

import dev.epochal.check.simulate.Bounds;
import picocli.CommandLine.Option;

/** The options of {@code verify --simulate}. The others mean nothing without the first. */
final class SimulationOptions {
  @Option(
      names = "--simulate",
      required = true,
      description =
          "Run long random behaviours instead: of the careful client in both modes, or of each"
              + " --scope's client.")
  boolean simulate;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Option(names = "--behaviours", paramLabel = "N", description = "For each client (default: 20).")
  private int behaviours = 20;

  @Option(names = "--length", paramLabel = "N", description = "Calls in each (default: 300).")
  private int length = 300;

  @Option(names = "--tables", paramLabel = "N", description = "Table names (default: 8).")
  private int tables = 8;

  @Option(names = "--nodes", paramLabel = "N", description = "Default: 3.")
  private int nodes = 3;

  Bounds bounds() {
    return new Bounds(seed, behaviours, length, tables, nodes);
  }
}

package dev.epochal.cli;

import dev.epochal.verify.Bounds;
import picocli.CommandLine.Option;

/** The options of {@code verify --simulate}. Each of the others requires --simulate. */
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

  @Option(names = "--behaviours", paramLabel = "N", description = "For each client (default: 100).")
  private int behaviours = 100;

  @Option(names = "--length", paramLabel = "N", description = "Calls in each (default: 80).")
  private int length = 80;

  /**
   * Returns the bounds of the simulation. An argument of 0 stands for an option that was not given.
   */
  Bounds bounds(int nodes, int tables) {
    return new Bounds(seed, behaviours, length, tables == 0 ? 8 : tables, nodes == 0 ? 3 : nodes);
  }
}

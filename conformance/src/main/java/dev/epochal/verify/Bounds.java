package dev.epochal.verify;

import dev.epochal.support.BadInput;

/** How much to simulate. A behaviour has at most so many calls, tables and nodes. */
public record Bounds(long seed, int behaviours, int length, int tables, int nodes) {
  public Bounds {
    require("--behaviours", behaviours, 1_000_000);
    require("--length", length, 10_000);
    require("--tables", tables, 100);
    require("--nodes", nodes, 26);
  }

  private static void require(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new BadInput(option + " takes a number from 1 to " + most);
    }
  }
}

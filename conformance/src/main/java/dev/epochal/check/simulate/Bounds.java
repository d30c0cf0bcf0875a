package dev.epochal.check.simulate;

import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.model.tlc.Configuration;
import dev.epochal.support.BadInput;
import java.util.List;
import java.util.stream.Stream;

/**
 * How much to simulate.
 *
 * @param length the most calls in a behaviour
 */
public record Bounds(long seed, int behaviours, int length, int tables, int nodes) {
  private static final String CLIENT = "MCClient";
  private static final List<String> EVERY_FEATURE =
      List.of("demotion", "window", "restart", "abort", "eager", "halves", "phases", "slow-start");

  /** A scope's epochs and timestamps must stay below 1,000. */
  private static final int MOST_OPERATIONS = 900;

  private static final int SPARE_EPOCHS = 3;

  public Bounds {
    require("--behaviours", behaviours, 1_000_000);
    require("--length", length, 10_000);
    require("--tables", tables, 100);
    require("--nodes", nodes, 26);
  }

  /** The careful client with every feature, in epoch mode and in legacy mode. */
  public static List<Scope> usualClients(Spec spec) {
    Scope any =
        spec.scopes().stream()
            .filter(scope -> scope.module().equals(CLIENT))
            .findFirst()
            .orElseThrow(() -> new BadInput("the spec has no scope of " + CLIENT))
            .with("Features", EVERY_FEATURE)
            .with("Lapses", List.of())
            .with("Waived", List.of());
    return Stream.of("epoch", "legacy")
        .map(
            mode ->
                any.with("Mode", Configuration.Constant.of(mode))
                    .as("simulated-" + mode, any.tier()))
        .toList();
  }

  /** The scope's mode, features and lapses, within these bounds in place of its own. */
  Scope widen(Scope scope) {
    if (scope.isWild()) {
      throw new BadInput("scope " + scope.name() + " has the wild client, which is not simulated");
    }
    int operations = Math.min(length, MOST_OPERATIONS);
    return scope
        .with("NodeCount", nodes)
        .with("TableCount", tables)
        .with("MaxOps", operations)
        .with("MaxRows", operations)
        .with("MaxEpoch", 1 + operations + SPARE_EPOCHS);
  }

  private static void require(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new BadInput(option + " takes a number from 1 to " + most);
    }
  }
}

package dev.epochal.history;

import java.util.List;

/**
 * Calls in order.
 *
 * @param epochsOnly whether the client means every node to run in epoch mode
 */
public record History(List<Move> moves, boolean epochsOnly) {
  /** A history that says nothing of its mode means epoch mode if it ever sets a stable epoch. */
  public static boolean setsAnEpoch(List<Move> moves) {
    return moves.stream().anyMatch(move -> move.call().marks().stableEpoch().isPresent());
  }
}

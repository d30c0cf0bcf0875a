package dev.epochal.history;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A sequence of calls, with the mode in which their client runs its nodes. */
public record History(List<Move> moves, Mode mode) {
  /** The tables that these calls name, in the order in which they first do. */
  public static Set<String> tables(List<Move> moves) {
    Set<String> tables = new LinkedHashSet<>();
    for (Move move : moves) {
      if (move.call().table() != null) {
        tables.add(move.call().table());
      } else if (move.given() != null) {
        tables.addAll(move.given().tables().keySet());
      }
    }
    return tables;
  }
}

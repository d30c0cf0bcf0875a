package dev.epochal.history;

import static java.util.stream.Collectors.joining;

import dev.epochal.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** Whether a client runs its nodes with epochs, and which client it is. */
public enum Mode {
  /** Epoch mode, as MongoDB's server drives it. */
  SERVER("in epoch mode"),
  EPOCH("in epoch mode"),
  LEGACY("in legacy mode"),
  /** A node may start in either epoch mode or legacy mode, as in a rolling restart. */
  MIXED("with mixed modes");

  private final String where;

  Mode(String where) {
    this.where = where;
  }

  /**
   * The mode of a history that does not state one: epoch mode if it ever sets a stable epoch, and
   * otherwise legacy mode.
   */
  public static Mode of(List<Move> moves) {
    return moves.stream().anyMatch(move -> move.call().marks().stableEpoch().isPresent())
        ? EPOCH
        : LEGACY;
  }

  /** Whether the client means every node to run in epoch mode. */
  public boolean epochsOnly() {
    return this == SERVER || this == EPOCH;
  }

  /** Its name in a scope's file, on the command line and in a table. */
  public String word() {
    return Words.lower(name());
  }

  /** A phrase for the end of a sentence, such as "in legacy mode". */
  public String where() {
    return where;
  }

  /** What a report calls the client that keeps its obligations in this mode. */
  public String client() {
    return this == SERVER ? "the server" : "the careful client";
  }

  /** What a report calls the clients of these modes together. */
  public static String clients(Stream<Mode> modes) {
    return modes.sorted().map(Mode::client).distinct().collect(joining(" and "));
  }
}

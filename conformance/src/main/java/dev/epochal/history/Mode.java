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
  /** Each start picks either, as in a rolling restart. */
  MIXED("with mixed modes");

  private final String where;

  Mode(String where) {
    this.where = where;
  }

  /** Calls that say nothing of their mode mean epoch mode if they ever set a stable epoch. */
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

  /** The words that end a sentence about it. */
  public String where() {
    return where;
  }

  /** The client that keeps its obligations in this mode. */
  public String client() {
    return this == SERVER ? "the server" : "the careful client";
  }

  /** The clients that keep their obligations in these modes. */
  public static String clients(Stream<Mode> modes) {
    return modes.sorted().map(Mode::client).distinct().collect(joining(" and "));
  }
}

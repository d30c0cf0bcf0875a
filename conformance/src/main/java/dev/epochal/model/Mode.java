package dev.epochal.model;

import dev.epochal.history.History;
import dev.epochal.support.Words;

/** Whether a client runs its nodes with epochs. */
public enum Mode {
  EPOCH("in epoch mode"),
  LEGACY("in legacy mode"),
  /** Each start picks either, as in a rolling restart. */
  MIXED("with mixed modes");

  private final String where;

  Mode(String where) {
    this.where = where;
  }

  public static Mode of(History history) {
    return history.epochsOnly() ? EPOCH : History.setsAnEpoch(history.moves()) ? MIXED : LEGACY;
  }

  /** Its name in a scope's file, on the command line and in a table. */
  public String word() {
    return Words.lower(name());
  }

  /** The words that end a sentence about it. */
  public String where() {
    return where;
  }
}

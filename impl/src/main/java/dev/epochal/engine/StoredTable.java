package dev.epochal.engine;

import java.util.Set;

/** A table in a checkpoint: the id of its stable part, and the timestamps of its rows. */
public record StoredTable(long id, Set<Long> rows) {
  /** Copies the rows. */
  public StoredTable {
    rows = Rows.of(rows);
  }
}

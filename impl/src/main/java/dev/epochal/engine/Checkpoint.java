package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;

import java.util.Map;

/**
 * What a leader shares. It promises every operation published at or below its epoch, and none
 * above.
 *
 * @param sequence rises with each checkpoint in a store
 */
public record Checkpoint(long sequence, long ts, long epoch, Map<String, StoredTable> tables) {
  /** Stands in where there is no checkpoint yet. */
  public static final Checkpoint EMPTY = new Checkpoint(0, NONE, NONE, Map.of());

  /** Copies the tables. */
  public Checkpoint {
    tables = Maps.frozen(tables);
  }
}

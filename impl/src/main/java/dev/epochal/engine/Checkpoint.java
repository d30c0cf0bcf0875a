package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;

import java.util.Map;

/**
 * What a leader writes to shared storage. It must reflect every create and drop that is published
 * at or below its epoch, and no other.
 *
 * @param sequence rises with each checkpoint in a store
 */
public record Checkpoint(long sequence, long ts, long epoch, Map<String, StoredTable> tables) {
  /** The checkpoint of an empty store, and of a node that has adopted none. */
  public static final Checkpoint EMPTY = new Checkpoint(0, NONE, NONE, Map.of());

  /** Copies the tables. */
  public Checkpoint {
    tables = Maps.frozen(tables);
  }
}

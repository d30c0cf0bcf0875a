package dev.epochal.engine;

import java.util.Map;

/** A thread-safe store that keeps the newest checkpoint in memory. */
public final class MemoryStore implements CheckpointStore {
  private Checkpoint newest;

  /** An empty store. */
  public MemoryStore() {
    this(Checkpoint.EMPTY);
  }

  /** A store that already holds a checkpoint. */
  public MemoryStore(Checkpoint newest) {
    this.newest = newest;
  }

  @Override
  public synchronized Checkpoint newest() {
    return newest;
  }

  @Override
  public synchronized Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables) {
    newest = new Checkpoint(newest.sequence() + 1, ts, epoch, tables);
    return newest;
  }
}

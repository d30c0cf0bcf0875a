package dev.epochal.engine;

import java.util.Map;

/** The shared storage that a leader writes checkpoints to and followers read them from. */
public interface CheckpointStore {
  /**
   * The checkpoint with the highest sequence number, or {@link Checkpoint#EMPTY} if there is none.
   *
   * @throws StoreException if it cannot be read
   */
  Checkpoint newest();

  /**
   * Stores a checkpoint under a sequence number above all earlier ones, and returns it.
   *
   * @throws StoreException if it may not have been stored
   */
  Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables);
}

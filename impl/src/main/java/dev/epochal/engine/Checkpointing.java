package dev.epochal.engine;

import java.util.Map;

/**
 * What a checkpoint captured at Begin.
 *
 * @param queued how many entries each table had; a table with none is left out
 * @param written the id and saved rows of each part that Begin wrote
 */
public record Checkpointing(
    long ts, long epoch, Map<String, Integer> queued, Map<String, StoredTable> written) {
  /** Copies the maps. */
  public Checkpointing {
    queued = Maps.frozen(queued);
    written = Maps.frozen(written);
  }
}

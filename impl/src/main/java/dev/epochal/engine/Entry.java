package dev.epochal.engine;

import static dev.epochal.engine.Epochs.UNPUBLISHED;

/**
 * A schema operation that waits in the queue.
 *
 * @param epoch {@link Epochs#UNPUBLISHED} until it is published
 * @param id for a create, the id of the table's stable part; otherwise {@link #NO_ID}
 * @param inWindow whether the window was open when it was queued
 * @param beforeEpochs whether the node was in legacy mode when it was queued
 */
public record Entry(Kind kind, long epoch, long id, boolean inWindow, boolean beforeEpochs) {
  /** The id of an entry that names no stable part. */
  public static final long NO_ID = 0;

  /** What the entry does to its table. */
  public enum Kind {
    CREATE,
    REMOVE
  }

  /** Whether this is a create. */
  public boolean isCreate() {
    return kind == Kind.CREATE;
  }

  /** Whether this is a create that names no stable part. */
  public boolean isUnbuiltCreate() {
    return isCreate() && id == NO_ID;
  }

  /** Whether it has its epoch. */
  public boolean isPublished() {
    return epoch != UNPUBLISHED;
  }

  /** This entry at another epoch. */
  public Entry withEpoch(long newEpoch) {
    return new Entry(kind, newEpoch, id, inWindow, beforeEpochs);
  }

  /** This entry, naming another stable part. */
  public Entry withId(long newId) {
    return new Entry(kind, epoch, newId, inWindow, beforeEpochs);
  }
}

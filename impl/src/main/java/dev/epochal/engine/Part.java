package dev.epochal.engine;

import java.util.Set;

/**
 * The stable part of a table: its shared file, which only a leader can build.
 *
 * @param id new each time that a leader builds a part
 * @param saved the rows that a checkpoint has written
 * @param unsaved the rows that no checkpoint has written yet
 * @param held whether checkpoints leave the part out, as they do until one covers its create
 * @param createEpoch the epoch at which its create was published, or {@link Epochs#NONE}
 */
public record Part(long id, Set<Long> saved, Set<Long> unsaved, boolean held, long createEpoch) {
  /** Copies the rows. */
  public Part {
    saved = Rows.of(saved);
    unsaved = Rows.of(unsaved);
  }

  /** This part with other rows. */
  public Part withRows(Set<Long> newSaved, Set<Long> newUnsaved) {
    return new Part(id, newSaved, newUnsaved, held, createEpoch);
  }

  /** This part, no longer held. */
  public Part released() {
    return new Part(id, saved, unsaved, false, createEpoch);
  }

  /** This part, with its create published. */
  public Part withCreateEpoch(long epoch) {
    return new Part(id, saved, unsaved, held, epoch);
  }
}

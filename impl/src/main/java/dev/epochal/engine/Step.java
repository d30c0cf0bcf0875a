package dev.epochal.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One atomic step of a {@link Node}, with all that a {@link Core} needs to repeat it.
 *
 * @param call a checkpoint, pickup or publish appears as its pieces
 * @param ids the ids that the step drew, in order
 * @param read the newest checkpoint, if the step asked the store for it
 * @param written the checkpoint that the step shared, if any
 */
public record Step(
    Call call,
    Outcome outcome,
    List<Long> ids,
    @Nullable Checkpoint read,
    @Nullable Checkpoint written) {
  /** Copies the ids. */
  public Step {
    ids = List.copyOf(ids);
  }
}

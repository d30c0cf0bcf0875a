package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import java.util.ArrayList;
import java.util.List;

/**
 * The rules of a publish. It first checks the epoch, and then stamps it on the table's unpublished
 * entries.
 */
public interface PublishRules {
  /** The guards that a publish tests before it looks at the queue. */
  default Guards checkGuards(State state, String table, long epoch) {
    return Guards.of(
        Guard.when("reserved-epoch", EINVAL, Epochs.isReserved(epoch), "epoch", epoch),
        Guard.when(
            "publish-in-legacy-mode", PANIC, state.isLegacy(), "table", table, "epoch", epoch),
        Guard.when(
            "not-above-stable",
            EINVAL,
            atOrBelow(epoch, state.stableEpoch()),
            "epoch",
            epoch,
            "stableEpoch",
            state.stableEpoch()));
  }

  /** The guards that a publish tests against the table's whole queue. */
  default Guards stampGuards(State state, Publishing publish) {
    List<Entry> entries = state.entries(publish.table());
    return Guards.of(
        Guard.when("nothing-to-publish", EINVAL, entries.isEmpty(), "table", publish.table()),
        Guard.when(
            "published-in-the-future",
            PANIC,
            entries.stream()
                .anyMatch(entry -> entry.isPublished() && above(entry.epoch(), publish.epoch())),
            "table",
            publish.table(),
            "epoch",
            publish.epoch(),
            "entries",
            entries));
  }

  /**
   * The guards that a publish tests for each unpublished entry. A repeated publish finds no such
   * entry, and so succeeds.
   */
  default Guards entryGuards(State state, Publishing publish, Entry entry) {
    long epoch = publish.epoch();
    long boundary = state.stepDownEpoch();
    boolean windowOperation = isWindowOperation(state.latest(publish.table()).orElseThrow());
    return Guards.of(
        Guard.when(
            "created-before-epochs",
            PANIC,
            entry.isCreate() && entry.beforeEpochs(),
            "table",
            publish.table()),
        Guard.when(
            "window-op-below-boundary",
            EINVAL,
            boundary != NONE && windowOperation && atOrBelow(epoch, boundary),
            "epoch",
            epoch,
            "stepDownEpoch",
            boundary),
        Guard.when(
            "earlier-op-above-boundary",
            EINVAL,
            boundary != NONE && !windowOperation && above(epoch, boundary),
            "epoch",
            epoch,
            "stepDownEpoch",
            boundary),
        Guard.when(
            "not-above-checkpoint",
            EINVAL,
            atOrBelow(epoch, publish.floor()),
            "epoch",
            epoch,
            "last.epoch",
            publish.floor()));
  }

  /** Gives every unpublished entry of the table the epoch. */
  default void stampEffect(State state, Publishing publish) {
    List<Entry> stamped = new ArrayList<>();
    for (Entry entry : state.entries(publish.table())) {
      if (entry.isCreate() && !entry.isPublished()) {
        state.updateStablePart(publish.table(), part -> part.withCreateEpoch(publish.epoch()));
      }
      stamped.add(entry.isPublished() ? entry : entry.withEpoch(publish.epoch()));
    }
    state.setEntries(publish.table(), stamped);
  }

  /** Whether a table's latest entry belongs above the boundary. */
  default boolean isWindowOperation(Entry latest) {
    return latest.inWindow();
  }
}

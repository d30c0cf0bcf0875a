package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The second half of a checkpoint: it applies the covered queue entries to the last checkpoint's
 * tables, and writes the result to the store.
 */
public interface FinishRules {
  /** The guards of Finish. */
  default Guards finishGuards(State state, Checkpointing begun, CheckpointStore store) {
    return Guards.of(
        Guard.whenAny(
            "dropped-and-recreated",
            PANIC,
            state.queue(),
            (table, entries) -> isDroppedAndRecreated(begun, table, entries),
            "epoch",
            begun.epoch()),
        Guard.whenAny(
            "unbuilt-table-owed",
            PANIC,
            state.queue(),
            (table, entries) ->
                entries.stream().anyMatch(Entry::isUnbuiltCreate)
                    && Drain.of(this, begun, table, entries).parked().stream()
                        .anyMatch(parked -> !mayStayParked(state, parked)),
            "epoch",
            begun.epoch()));
  }

  /**
   * Writes the checkpoint. It calls the store before it changes the node, so a failed write changes
   * nothing.
   */
  default void finishEffect(State state, Checkpointing begun, CheckpointStore store) {
    Map<String, StoredTable> tables = new LinkedHashMap<>(state.last().tables());
    Map<String, List<Entry>> remaining = new LinkedHashMap<>();
    state
        .queue()
        .forEach(
            (table, entries) ->
                Drain.of(this, begun, table, entries).applyTo(table, tables, remaining));
    tables.putAll(begun.written());
    Checkpoint shared = store.append(begun.ts(), recordedEpoch(state, begun), tables);
    state.clearQueue();
    remaining.forEach(state::setEntries);
    state.setLast(shared);
  }

  /** Whether the entry at this position among a table's, counted from 0, was queued after Begin. */
  default boolean isLate(Checkpointing begun, String table, int position) {
    return position >= begun.queued().getOrDefault(table, 0);
  }

  /** Whether an entry belongs to a later epoch. */
  default boolean isDeferred(Checkpointing begun, Entry entry) {
    return begun.epoch() != NONE && above(entry.epoch(), begun.epoch());
  }

  /**
   * Whether a CREATE that the checkpoint covers, but that has no stable part, may stay queued for
   * the next leader.
   */
  default boolean mayStayParked(State state, Entry parked) {
    return state.inWindow();
  }

  /**
   * The checkpoint's epoch. Legacy mode carries the last one forward, so that it never goes back.
   */
  default long recordedEpoch(State state, Checkpointing begun) {
    return begun.epoch() == NONE ? state.last().epoch() : begun.epoch();
  }

  /** Whether the checkpoint must contain a dropped table whose name a newer table has taken. */
  private boolean isDroppedAndRecreated(Checkpointing begun, String table, List<Entry> entries) {
    int last = entries.size() - 1;
    while (last > 0 && isLate(begun, table, last)) {
      last--;
    }
    for (Entry entry : entries.subList(0, last)) {
      if (isDeferred(begun, entry) && (entry.isCreate() || entry.isPublished())) {
        // If the first deferred entry is a CREATE, the checkpoint need not contain any table that
        // a later REMOVE drops.
        return !entry.isCreate() && entries.get(last).isCreate();
      }
    }
    return false;
  }
}

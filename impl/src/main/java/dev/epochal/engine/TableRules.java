package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.UNPUBLISHED;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Outcome.Kind.EBUSY;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.ENOENT;

import java.util.Set;

/** Create, drop, write and read. */
public interface TableRules {
  /** The guards of a create. Today there are none. */
  default Guards createGuards(State state, String table) {
    return Guards.of();
  }

  /** Adds the table and queues a CREATE, unless the table exists. */
  default void createEffect(State state, String table, IdSource ids) {
    if (state.tables().containsKey(table)) {
      return;
    }
    Part part = buildsAtCreate(state) ? newPart(state, ids.next()) : null;
    state.tables().put(table, Table.EMPTY.withStable(part));
    if (queuesOperation(state)) {
      state.enqueue(
          table, newEntry(state, Entry.Kind.CREATE, part == null ? Entry.NO_ID : part.id()));
    }
    state.setModified(true);
  }

  /** Whether a create builds the stable part. In the window it leaves that to the next leader. */
  default boolean buildsAtCreate(State state) {
    return state.isLeader() && !state.inWindow();
  }

  /** A stable part as a leader builds it. */
  default Part newPart(State state, long id) {
    return new Part(id, Set.of(), Set.of(), !state.isLegacy(), NONE);
  }

  /** An entry as it joins the queue. */
  default Entry newEntry(State state, Entry.Kind kind, long id) {
    return new Entry(kind, UNPUBLISHED, id, state.inWindow(), state.isLegacy());
  }

  /** Whether a create or drop is queued. A follower queues too, because it may come to lead. */
  default boolean queuesOperation(State state) {
    return true;
  }

  /** The guards of a drop. */
  default Guards dropGuards(State state, String table) {
    Part part = state.stablePart(table);
    Set<Long> unsaved = part == null ? Set.of() : part.unsaved();
    return Guards.of(
        noSuchTable(state, table),
        noStablePart(state, table),
        Guard.when("handle-busy", EBUSY, isUsedByCheckpoint(state, table), "table", table),
        Guard.when(
            "unsaved-rows",
            EBUSY,
            state.isLeader() && !unsaved.isEmpty(),
            "table",
            table,
            "unsaved",
            unsaved));
  }

  /** Removes the table, and queues a REMOVE or cancels its unpublished CREATEs. */
  default void dropEffect(State state, String table) {
    if (cancelsCreate(state, table)) {
      state.setEntries(
          table,
          state.entries(table).stream()
              .filter(entry -> !entry.isCreate() || entry.isPublished())
              .toList());
    } else if (queuesOperation(state)) {
      state.enqueue(table, newEntry(state, Entry.Kind.REMOVE, Entry.NO_ID));
    }
    state.tables().remove(table);
    state.setModified(true);
  }

  /**
   * Whether a drop cancels the table's unpublished CREATE instead of queueing a REMOVE. Nobody will
   * publish that CREATE, so it would otherwise stay for ever.
   */
  default boolean cancelsCreate(State state, String table) {
    return !state.isLegacy()
        && state
            .latest(table)
            .filter(entry -> entry.isCreate() && !entry.isPublished())
            .isPresent();
  }

  /** The guards of a write. */
  default Guards writeGuards(State state, String table, long ts) {
    return Guards.of(
        noSuchTable(state, table),
        Guard.when(
            "commit-not-above-stable",
            EINVAL,
            atOrBelow(ts, state.stableTs()),
            "ts",
            ts,
            "stableTs",
            state.stableTs()),
        Guard.when(
            "commit-not-above-checkpoint",
            EINVAL,
            !state.isLeader() && atOrBelow(ts, state.last().ts()),
            "ts",
            ts,
            "checkpointTs",
            state.last().ts()),
        Guard.when(
            "commit-not-above-boundary",
            EINVAL,
            state.inWindow() && atOrBelow(ts, state.stepDownTs()),
            "ts",
            ts,
            "stepDownTs",
            state.stepDownTs()),
        noStablePart(state, table));
  }

  /** Adds a row. In the window it also goes to ingest, where it survives the step-down. */
  default void writeEffect(State state, String table, long ts) {
    if (state.isLeader()) {
      state.updateStablePart(
          table, part -> part.withRows(part.saved(), Rows.of(part.unsaved()).plus(ts)));
    }
    if (!state.isLeader() || state.inWindow()) {
      state
          .tables()
          .computeIfPresent(
              table, (name, local) -> local.withIngest(Rows.of(local.ingest()).plus(ts)));
    }
    state.setDurableTs(Epochs.max(state.durableTs(), ts));
    state.setModified(true);
  }

  /** The guards of a read. Outside the window, a leader looks only in the stable part. */
  default Guards readGuards(State state, String table, long ts) {
    Table local = state.tables().getOrDefault(table, Table.EMPTY);
    Part part = local.stable();
    boolean inIngest = (!state.isLeader() || state.inWindow()) && local.ingest().contains(ts);
    boolean inPart = part != null && (part.saved().contains(ts) || part.unsaved().contains(ts));
    return Guards.of(
        noSuchTable(state, table),
        Guard.when("no-such-row", ENOENT, !inIngest && !inPart, "table", table, "ts", ts));
  }

  /**
   * Whether a running checkpoint is using the table's handle. It uses the handle of each part that
   * it writes, and of each part whose CREATE was in the queue at Begin and that is no longer held.
   */
  private static boolean isUsedByCheckpoint(State state, String table) {
    Checkpointing begun = state.checkpointing;
    Part part = state.stablePart(table);
    return begun != null
        && part != null
        && !part.held()
        && (begun.written().containsKey(table)
            || state.entries(table).stream()
                .limit(begun.queued().getOrDefault(table, 0))
                .anyMatch(entry -> entry.id() == part.id()));
  }

  private static Guard noSuchTable(State state, String table) {
    return Guard.when("no-such-table", ENOENT, !state.tables().containsKey(table), "table", table);
  }

  private static Guard noStablePart(State state, String table) {
    return Guard.when(
        "no-stable-part",
        ENOENT,
        state.isLeader() && !state.inWindow() && state.stablePart(table) == null,
        "table",
        table);
  }
}

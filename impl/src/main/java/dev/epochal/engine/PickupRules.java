package dev.epochal.engine;

import static dev.epochal.engine.Epochs.NONE;
import static dev.epochal.engine.Epochs.above;
import static dev.epochal.engine.Epochs.atOrBelow;
import static dev.epochal.engine.Epochs.below;
import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The rules of a pickup, in which a follower adopts a checkpoint. Merge takes in the checkpoint's
 * tables, Record makes it the node's last checkpoint, and Prune removes the queue entries that it
 * covers.
 */
public interface PickupRules {
  /** What Merge does with one table of the checkpoint. */
  enum MergeAction {
    ADOPT,
    SKIP
  }

  /** The guards that a pickup tests before its first phase. */
  default Guards pickupGuards(State state, Checkpoint newest) {
    return Guards.of(
        Guard.when(
            "older-checkpoint",
            EINVAL,
            below(newest.sequence(), state.last().sequence()),
            "sequence",
            newest.sequence(),
            "last.sequence",
            state.last().sequence()));
  }

  /** The guards of Merge. */
  default Guards mergeGuards(State state, Checkpoint checkpoint) {
    return Guards.of(
        Guard.whenAny(
            "stable-id-mismatch",
            PANIC,
            state.tables(),
            (name, table) -> {
              StoredTable stored = checkpoint.tables().get(name);
              return stored != null && table.stable() != null && table.stable().id() != stored.id();
            },
            "sequence",
            checkpoint.sequence()));
  }

  /**
   * The extra guards of a strict pickup. If only one of the node and the checkpoint has a table, a
   * queue entry must explain why.
   */
  default Guards strictGuards(State state, Checkpoint checkpoint) {
    BiPredicate<String, Entry.Kind> isAhead =
        (name, kind) ->
            state
                .latest(name)
                .filter(entry -> entry.kind() == kind && above(entry.epoch(), checkpoint.epoch()))
                .isPresent();
    return Guards.of(
        Guard.whenAny(
            "unexplained-shared-table",
            PANIC,
            checkpoint.tables(),
            (name, stored) ->
                !state.tables().containsKey(name) && !isAhead.test(name, Entry.Kind.REMOVE)),
        Guard.whenAny(
            "unexplained-local-table",
            PANIC,
            state.tables(),
            (name, table) ->
                !checkpoint.tables().containsKey(name) && !isAhead.test(name, Entry.Kind.CREATE)));
  }

  /** The extra guards of Merge when ids are {@linkplain IdSource#numbersFiles file ids}. */
  default Guards fileIdGuards(State state, Checkpoint checkpoint) {
    Set<Long> taken = new HashSet<>();
    state.tables().values().stream()
        .map(Table::stable)
        .filter(Objects::nonNull)
        .forEach(part -> taken.add(part.id()));
    return Guards.of(
        Guard.whenAny(
            "duplicate-id",
            PANIC,
            checkpoint.tables(),
            (name, stored) ->
                state.stablePart(name) == null
                    && mergeAction(state, checkpoint, name) == MergeAction.ADOPT
                    && !taken.add(stored.id())));
  }

  /**
   * Skips a table of the checkpoint if the queue shows that the node has since dropped it, and
   * perhaps created another of that name.
   */
  default MergeAction mergeAction(State state, Checkpoint checkpoint, String table) {
    Table local = state.tables().get(table);
    Optional<Entry> latest = state.latest(table);
    boolean dropped = local == null && latest.filter(entry -> !entry.isCreate()).isPresent();
    boolean recreated =
        local != null
            && local.stable() == null
            && checkpoint.epoch() != NONE
            && latest
                .filter(entry -> entry.isCreate() && above(entry.epoch(), checkpoint.epoch()))
                .isPresent();
    return dropped || recreated ? MergeAction.SKIP : MergeAction.ADOPT;
  }

  /** Adopts the checkpoint's tables. It never drops a local one. */
  default void mergeEffect(State state, Checkpoint checkpoint) {
    checkpoint
        .tables()
        .forEach(
            (name, stored) -> {
              if (mergeAction(state, checkpoint, name) == MergeAction.ADOPT) {
                Set<Long> ingest = state.tables().getOrDefault(name, Table.EMPTY).ingest();
                Part adopted = new Part(stored.id(), stored.rows(), Set.of(), false, NONE);
                state.tables().put(name, new Table(Rows.after(ingest, checkpoint.ts()), adopted));
              }
            });
  }

  /** The guards of Record. */
  default Guards recordGuards(State state, Checkpoint checkpoint) {
    return Guards.of(
        Guard.when(
            "epochless-checkpoint",
            PANIC,
            checkpoint.epoch() == NONE && !state.isLegacy(),
            "sequence",
            checkpoint.sequence(),
            "stableEpoch",
            state.stableEpoch()));
  }

  /** Makes the checkpoint the node's last. */
  default void recordEffect(State state, Checkpoint checkpoint) {
    state.setLast(checkpoint);
  }

  /** Whether Prune takes an entry as covered. It does not check that the checkpoint reflects it. */
  default boolean isPruned(State state, Checkpoint checkpoint, Entry entry) {
    return state.isLegacy()
        || checkpoint.epoch() == NONE
        || atOrBelow(entry.epoch(), checkpoint.epoch());
  }

  /** Removes the covered entries. */
  default void pruneEffect(State state, Checkpoint checkpoint) {
    state.rewriteQueue(
        (table, entries) ->
            entries.stream().filter(entry -> !isPruned(state, checkpoint, entry)).toList());
  }
}

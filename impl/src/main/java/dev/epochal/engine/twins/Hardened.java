package dev.epochal.engine.twins;

import static dev.epochal.engine.Outcome.Kind.EINVAL;
import static dev.epochal.engine.Outcome.Kind.PANIC;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Guard;
import dev.epochal.engine.Guards;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Part;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.State;
import dev.epochal.engine.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Closes the holes in the current rules that a node can see for itself. */
class Hardened extends FullEpochBoundary {
  @Override
  public Guards stepUpGuards(State state, Checkpoint newest) {
    return super.stepUpGuards(state, newest).before("stale-entry", isBehind(state, newest, EINVAL));
  }

  @Override
  public Guards finishGuards(State state, Checkpointing begun, CheckpointStore store) {
    return super.finishGuards(state, begun, store)
        .before("dropped-and-recreated", isBehind(state, store.newest(), PANIC));
  }

  @Override
  public Guards entryGuards(State state, Publishing publish, Entry entry) {
    boolean used =
        state.entries(publish.table()).stream().anyMatch(other -> other.epoch() == publish.epoch());
    return super.entryGuards(state, publish, entry)
        .then(Guard.when("epoch-already-used", EINVAL, used, "epoch", publish.epoch()));
  }

  @Override
  public Guards stepDownGuards(State state) {
    return super.stepDownGuards(state)
        .then(
            Guard.whenAny(
                "operation-left-behind",
                EINVAL,
                state.queue(),
                (table, entries) ->
                    state.isLegacy() && !entries.stream().allMatch(Entry::isUnbuiltCreate)));
  }

  @Override
  public void stepDownEffect(State state) {
    state.tables().replaceAll((name, table) -> demoted(state, name, table));
    super.stepDownEffect(state);
  }

  @Override
  public void pruneEffect(State state, Checkpoint checkpoint) {
    state.rewriteQueue(
        (table, entries) ->
            entries.stream()
                .filter(
                    entry ->
                        !isPruned(state, checkpoint, entry)
                            || isOwedDrop(state, checkpoint, table, entry))
                .toList());
  }

  @Override
  public void stepUpEffect(State state, IdSource ids) {
    Map<String, List<Entry>> before = new HashMap<>(state.queue());
    super.stepUpEffect(state, ids);
    if (takesLegacyPath(state)) {
      before.forEach(
          (table, entries) ->
              state.setEntries(
                  table,
                  Stream.concat(
                          entries.stream()
                              .filter(entry -> isOwedDrop(state, state.last(), table, entry)),
                          state.entries(table).stream())
                      .toList()));
    }
  }

  /** Unsaved rows go to ingest, and a part that no checkpoint holds is given up. */
  private static Table demoted(State state, String name, Table table) {
    Part part = table.stable();
    if (part == null) {
      return table;
    }
    Set<Long> ingest = new HashSet<>(table.ingest());
    ingest.addAll(part.unsaved());
    if (part.held()) {
      state.setEntries(
          name,
          state.entries(name).stream()
              .map(entry -> entry.id() == part.id() ? entry.withId(Entry.NO_ID) : entry)
              .toList());
    }
    return new Table(ingest, part.held() ? null : part);
  }

  private static boolean isOwedDrop(State state, Checkpoint checkpoint, String table, Entry entry) {
    return state.isLegacy()
        && !entry.isCreate()
        && !state.tables().containsKey(table)
        && checkpoint.tables().containsKey(table);
  }

  private static Guard isBehind(State state, Checkpoint newest, Outcome.Kind result) {
    long last = state.last().sequence();
    return Guard.when(
        "not-newest-checkpoint",
        result,
        last != newest.sequence(),
        "last.sequence",
        last,
        "sequence",
        newest.sequence());
  }
}

package dev.epochal.engine.twins;

import static dev.epochal.engine.Epochs.atOrBelow;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Guards;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engine.StoredTable;
import java.util.List;
import java.util.Map;

/**
 * Accepts a publish at an epoch that the last checkpoint covers, and discards its entries as Prune
 * would have done.
 */
class DiscardCoveredPublish implements Rules {
  @Override
  public Guards stampGuards(State state, Publishing publish) {
    Guards guards = Rules.super.stampGuards(state, publish);
    return isCovered(publish) ? guards.without("nothing-to-publish") : guards;
  }

  @Override
  public Guards entryGuards(State state, Publishing publish, Entry entry) {
    return Rules.super.entryGuards(state, publish, entry).without("not-above-checkpoint");
  }

  @Override
  public void stampEffect(State state, Publishing publish) {
    Rules.super.stampEffect(state, publish);
    if (!isCovered(publish)) {
      return;
    }
    String table = publish.table();
    Checkpoint last = state.last();
    StoredTable stored = last.tables().get(table);
    if (stored != null && state.tables().containsKey(table) && state.stablePart(table) == null) {
      mergeEffect(
          state, new Checkpoint(last.sequence(), last.ts(), last.epoch(), Map.of(table, stored)));
    }
    state.setEntries(table, unpruned(state, last, table, state.entries(table)));
  }

  @Override
  public void pruneEffect(State state, Checkpoint checkpoint) {
    state.rewriteQueue((table, entries) -> unpruned(state, checkpoint, table, entries));
  }

  List<Entry> unpruned(State state, Checkpoint checkpoint, String table, List<Entry> entries) {
    return entries.stream().filter(entry -> !isPruned(state, checkpoint, entry)).toList();
  }

  private static boolean isCovered(Publishing publish) {
    return atOrBelow(publish.epoch(), publish.floor());
  }
}

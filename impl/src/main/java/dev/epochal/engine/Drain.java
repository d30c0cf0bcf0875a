package dev.epochal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of going through one table's queue entries at Finish.
 *
 * @param parked CREATEs that the checkpoint covers, but that have no stable part to store
 * @param kept entries that belong to a later checkpoint
 * @param decisive the last entry dequeued, which decides whether the checkpoint has the table
 */
record Drain(List<Entry> parked, List<Entry> kept, @Nullable Entry decisive) {
  static Drain of(FinishRules rules, Checkpointing begun, String table, List<Entry> entries) {
    List<Entry> parked = new ArrayList<>();
    List<Entry> kept = new ArrayList<>();
    Entry decisive = null;
    for (int position = 0; position < entries.size(); position++) {
      Entry entry = entries.get(position);
      if (rules.isLate(begun, table, position) || rules.isDeferred(begun, entry)) {
        kept.add(entry);
      } else if (entry.isUnbuiltCreate()) {
        parked.add(entry);
      } else if (!entry.isCreate() && !parked.isEmpty()) {
        parked.clear();
      } else {
        decisive = entry;
      }
    }
    return new Drain(parked, kept, decisive);
  }

  /** Adds the table to the checkpoint or takes it out, and notes the entries that stay queued. */
  void applyTo(String table, Map<String, StoredTable> tables, Map<String, List<Entry>> remaining) {
    if (!parked.isEmpty() || !kept.isEmpty()) {
      remaining.put(table, Stream.concat(parked.stream(), kept.stream()).toList());
    }
    if (decisive == null) {
      return;
    }
    if (decisive.isCreate()) {
      tables.put(table, new StoredTable(decisive.id(), Set.of()));
    } else {
      tables.remove(table);
    }
  }
}

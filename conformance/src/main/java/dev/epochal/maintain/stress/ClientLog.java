package dev.epochal.maintain.stress;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Table;
import dev.epochal.history.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The log of operations that the client replicates to its nodes. Epochs and timestamps are both
 * derived from the ticks of one clock, so a checkpoint that includes a row also covers the create
 * of its table.
 */
final class ClientLog {
  /** The tick at which a new cluster's stable epoch and stable timestamp start. */
  static final long FIRST_TICK = 1;

  /** Epochs soon cross the sign bit, which exposes any signed comparison. */
  private static final long EPOCH_BASE = Long.MAX_VALUE - 100;

  private static final long TS_PER_TICK = 10;

  /** A create, a drop, a write or a set. A set follows every entry up to its own tick. */
  record Entry(Op op, String table, long tick) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Entry> schema = new HashMap<>();
  private final NavigableSet<Long> unfinished = new TreeSet<>();
  private long clock = FIRST_TICK;
  private long stable = FIRST_TICK;

  static long epoch(long tick) {
    return EPOCH_BASE + tick;
  }

  static long ts(long tick) {
    return TS_PER_TICK * tick;
  }

  static long tickOfEpoch(long epoch) {
    return epoch == Epochs.NONE ? FIRST_TICK : epoch - EPOCH_BASE;
  }

  static long tickOfTs(long ts) {
    return ts / TS_PER_TICK;
  }

  /** Returns a new tick. The stable values stay below it until {@link #finish} is called for it. */
  synchronized long reserve() {
    unfinished.add(++clock);
    return clock;
  }

  synchronized void finish(long tick) {
    unfinished.remove(tick);
  }

  /** Returns the highest tick that the stable values may be raised to now. */
  synchronized long stableLimit() {
    return unfinished.isEmpty() ? clock : unfinished.first() - 1;
  }

  /** Returns the highest tick that any leader has raised its stable values to. */
  synchronized long stable() {
    return stable;
  }

  synchronized void add(Entry entry) {
    entries.add(entry);
    clock = Math.max(clock, entry.tick());
    if (entry.op() == Op.SET) {
      stable = entry.tick();
    } else if (entry.op() != Op.WRITE) {
      schema.put(entry.table(), entry);
    }
  }

  synchronized int size() {
    return entries.size();
  }

  synchronized Entry get(int position) {
    return entries.get(position);
  }

  /** Returns a table's last create or drop. */
  synchronized Optional<Entry> latest(String table) {
    return Optional.ofNullable(schema.get(table));
  }

  /** Describes how a node's tables and rows differ from those that the log has up to a tick. */
  synchronized List<String> differences(NodeState node, long tick) {
    Map<String, Set<Long>> owed = new TreeMap<>();
    for (Entry entry : entries) {
      if (entry.tick() <= tick && entry.op() == Op.DROP) {
        owed.remove(entry.table());
      } else if (entry.tick() <= tick && entry.op() != Op.SET) {
        Set<Long> rows = owed.computeIfAbsent(entry.table(), table -> new HashSet<>());
        if (entry.op() == Op.WRITE) {
          rows.add(ts(entry.tick()));
        }
      }
    }
    List<String> differences = new ArrayList<>();
    owed.forEach(
        (name, rows) -> {
          Table table = node.tables().get(name);
          if (table == null) {
            differences.add("the table " + name + " is lost");
          } else if (!Fields.rows(table).equals(Fields.rows(rows))) {
            differences.add(
                "%s has the rows %s, but the client's log has %s"
                    .formatted(name, Fields.rows(table), Fields.rows(rows)));
          }
        });
    node.tables().keySet().stream()
        .filter(name -> !owed.containsKey(name))
        .forEach(name -> differences.add("the table " + name + " should not exist"));
    return differences;
  }
}

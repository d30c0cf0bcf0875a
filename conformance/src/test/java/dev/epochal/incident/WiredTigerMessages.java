package dev.epochal.incident;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Entry;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * What WiredTiger would log for each step of one of our engines, by the formats in its source. No
 * build with epochs was at hand to record it.
 */
final class WiredTigerMessages {
  record Said(String category, String level, String text) {}

  private final Map<String, NodeState> nodes = new HashMap<>();
  private final Map<String, Long> lsns = new HashMap<>();
  private long newest;
  private List<Said> said;

  List<Said> of(Move move, Observation observed) {
    said = new ArrayList<>();
    NodeState before = nodes.get(move.node());
    NodeState after = observed.node();
    nodes.put(move.node(), after);
    if (observed.outcome() != Outcome.Kind.OK) {
      failure(move, before, observed);
    } else if (move.opens()) {
      open(move, after, observed.shared());
    } else if (after != null) {
      switch (Calls.of(move).whole()) {
        case CREATE, DROP -> operation(move.call().table(), before, after);
        case PUBLISH -> publish(before, after);
        case SET -> set(before, after);
        case CHECKPOINT -> checkpoint(move, before, after, observed.shared());
        case PICKUP -> pickup(move, before, after, observed.shared());
        case STEP_UP -> stepUp(before, after);
        case STEP_DOWN -> {
          if (before.role() == Role.LEADER) {
            say(1, "Stepping down to the follower mode");
            say(1, "Step down completed in 2 milliseconds");
          }
        }
        default -> {}
      }
    }
    return said;
  }

  private void open(Move move, NodeState after, Checkpoint shared) {
    lsns.put(move.node(), 0L);
    if (move.call().op() == Op.OPEN_LEADER) {
      if (newest == 0) {
        say(2, "Did not find any complete checkpoint to pick up at startup");
      } else {
        pickup(move, null, after, shared);
      }
      say(2, "Begin next disaggregated storage checkpoint: num_meta_put=0");
    }
  }

  private void operation(String table, NodeState before, NodeState after) {
    List<Entry> entries = entries(after, table);
    if (entries.size() > entries(before, table).size()) {
      queued(table, entries.get(entries.size() - 1));
    } else if (entries.size() < entries(before, table).size()) {
      say(2, "Dequeued unpublished op for table \"%s\" instead of adding its counterpart", table);
    }
  }

  private void queued(String table, Entry entry) {
    say(
        2,
        "Scheduled copying disaggregated metadata for table \"%s\" (stable URI \"%s\") with %s"
            + " operation to shared metadata table at next checkpoint:",
        table,
        uri(table),
        entry.kind());
    say(2, "  colgroup: <none>");
    say(2, "  layered: key_format=S,value_format=S,stable=\"%s\"", uri(table));
    say(2, "  table: <none>");
    say(2, "  stable: %s", entry.id() == 0 ? "<none>" : "block_manager=disagg,id=" + entry.id());
    say(2, "  stable create config: block_manager=disagg");
  }

  private void publish(NodeState before, NodeState after) {
    after
        .queue()
        .forEach(
            (table, entries) -> {
              for (int i = 0; i < entries.size(); i++) {
                if (entries.get(i).epoch() != entries(before, table).get(i).epoch()) {
                  say(
                      2,
                      "Publishing metadata operation %s for table \"%s\" to schema epoch %s",
                      entries.get(i).kind(),
                      table,
                      Long.toUnsignedString(entries.get(i).epoch()));
                }
              }
            });
  }

  private void set(NodeState before, NodeState after) {
    String stable = "Timestamp %s: Updated global stable ";
    String boundary = "Updated global step down ";
    mark(before.stableTs(), after.stableTs(), stable + "timestamp");
    mark(before.stableEpoch(), after.stableEpoch(), stable + "disaggregated schema epoch");
    mark(before.stepDownTs(), after.stepDownTs(), boundary + "timestamp to %s");
    mark(
        before.stepDownEpoch(),
        after.stepDownEpoch(),
        boundary + "disaggregated schema epoch to %s");
  }

  private void mark(long before, long after, String format) {
    if (before != after) {
      said.add(new Said("TIMESTAMP", "DEBUG_1", String.format(format, halves(after))));
    }
  }

  private void checkpoint(Move move, NodeState before, NodeState after, Checkpoint shared) {
    boolean whole = move.call().op() == Op.CHECKPOINT && !Objects.equals(before, after);
    if (whole || (before.checkpointing() == null && after.checkpointing() != null)) {
      begin(before, whole ? shared.epoch() : Math.max(before.stableEpoch(), before.last().epoch()));
    }
    if (whole || (before.checkpointing() != null && after.checkpointing() == null)) {
      for (String table : names(before.last().tables(), shared.tables())) {
        var old = before.last().tables().get(table);
        var now = shared.tables().get(table);
        if (old != null && (now == null || now.id() != old.id())) {
          drained("REMOVE", table);
        }
        if (now != null && !now.equals(old)) {
          drained(old != null && old.id() == now.id() ? "UPDATE" : "CREATE", table);
        }
      }
      newest += 10;
      lsns.put(move.node(), newest);
      say(
          1,
          "Completed disaggregated storage checkpoint: lsn=%d, timestamp=%s",
          newest,
          twice(shared.ts()));
      say(2, "Begin next disaggregated storage checkpoint: num_meta_put=%d", newest);
    }
  }

  private void begin(NodeState node, long written) {
    say(
        1,
        "Starting disaggregated storage checkpoint with timestamp: %s, stable schema epoch: %s and"
            + " write schema epoch: %s",
        twice(node.stableTs()),
        twice(node.stableEpoch()),
        twice(written));
  }

  private void drained(String kind, String table) {
    for (String key : List.of("layered:" + table, uri(table))) {
      say(2, "%s disaggregated shared metadata: key=\"%s\" value=\"key_format=S\"", kind, key);
    }
  }

  private void pickup(Move move, NodeState before, NodeState after, Checkpoint shared) {
    boolean starts =
        before == null
            || (before.pickingUp() == null
                && before.role() == Role.FOLLOWER
                && lsns.get(move.node()) != newest
                && move.call().op() != Op.PICKUP_NEXT);
    if (starts) {
      lsns.put(move.node(), newest);
      merge(before, after, shared);
    }
    if ((starts || before.pickingUp() != null) && after.pickingUp() == null) {
      say(
          1,
          "Finished picking up disaggregated storage checkpoint: metadata_lsn=%d in 3ms",
          lsns.get(move.node()));
    }
  }

  private void merge(NodeState before, NodeState after, Checkpoint shared) {
    String picking = "Picking up disaggregated storage checkpoint: metadata_lsn=" + newest;
    say(1, "%s", picking);
    say(
        2,
        "%s, timestamp=%s, oldest_timestamp=0 (0, 0), schema_epoch=%s, largest_file_id=9,"
            + " root=\"addr=00\"",
        picking,
        twice(shared.ts()),
        twice(shared.epoch()));
    Map<String, ?> local = before == null ? Map.of() : before.tables();
    for (String table : names(local, shared.tables())) {
      say(
          2,
          "Reconciling metadata for \"%s\": Local=[colgroup:N file:%s layered:%s table:N]"
              + " Shared=[colgroup:N file:%4$s layered:%4$s table:N]",
          table,
          hasPart(before, table) ? "Y" : "N",
          local.containsKey(table) ? "Y" : "N",
          shared.tables().containsKey(table) ? "Y" : "N");
      if (hasPart(after, table) && !hasPart(before, table)) {
        say(2, "Inserted new key to the local metadata \"%s\": \"id=1\"", uri(table));
      }
    }
  }

  private void stepUp(NodeState before, NodeState after) {
    if (before.role() == Role.LEADER) {
      return;
    }
    say(1, "Stepping up to the leader mode");
    say(2, "Begin next disaggregated storage checkpoint: num_meta_put=0");
    for (String table : new TreeSet<>(after.tables().keySet())) {
      if (hasPart(after, table) && !hasPart(before, table)) {
        List<Entry> entries = entries(after, table);
        List<Long> old = entries(before, table).stream().map(Entry::epoch).toList();
        if (before.stableEpoch() == Epochs.NONE
            || !old.equals(entries.stream().map(Entry::epoch).toList())) {
          queued(table, entries.get(entries.size() - 1));
        }
        say(2, "Created missing stable table \"%s\" from \"layered:%s\"", uri(table), table);
      }
    }
    say(1, "Step up completed in 4 milliseconds");
  }

  private void failure(Move move, NodeState before, Observation observed) {
    String text = FailureMessages.BY_GUARD.get(observed.guard());
    // Of the calls that fail midway, only a pickup says so.
    if (text == null || move.call().op() == Op.CREATE_FAIL || move.call().op() == Op.DROP_FAIL) {
      return;
    }
    switch (move.call().op()) {
      case STEP_UP -> say(1, "Stepping up to the leader mode");
      case STEP_DOWN -> say(1, "Stepping down to the follower mode");
      case PICKUP, PICKUP_BEGIN -> merge(before, before, observed.shared());
      case CHECKPOINT -> {
        if (!observed.guard().equals("checkpoint-epoch-regresses")) {
          begin(before, before.stableEpoch());
        }
      }
      default -> {}
    }
    boolean halfDone = before.publishing() != null;
    String table = halfDone ? before.publishing().table() : move.call().table();
    long epoch = halfDone ? before.publishing().epoch() : move.call().value();
    said.add(
        new Said(
            "DEFAULT",
            "ERROR",
            text.replace("TABLE", String.valueOf(table))
                .replace("EPOCH;", Long.toUnsignedString(epoch))));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void say(int level, String format, Object... values) {
    said.add(new Said("DISAGGREGATED_STORAGE", "DEBUG_" + level, String.format(format, values)));
  }

  private static Set<String> names(Map<String, ?> some, Map<String, ?> others) {
    TreeSet<String> names = new TreeSet<>(some.keySet());
    names.addAll(others.keySet());
    return names;
  }

  private static List<Entry> entries(NodeState node, String table) {
    return node.queue().getOrDefault(table, List.of());
  }

  private static boolean hasPart(NodeState node, String table) {
    return node != null
        && node.tables().containsKey(table)
        && node.tables().get(table).stable() != null;
  }

  private static String uri(String table) {
    return "file:" + table + ".wt_stable";
  }

  private static String halves(long value) {
    return "(" + (value >>> 32) + ", " + (value & 0xFFFFFFFFL) + ")";
  }

  private static String twice(long value) {
    return Long.toUnsignedString(value) + " " + halves(value);
  }
}

package dev.epochal.history;

import static dev.epochal.support.Digest.mix;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Checkpointing;
import dev.epochal.engine.Entry;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Part;
import dev.epochal.engine.PickingUp;
import dev.epochal.engine.Publishing;
import dev.epochal.engine.StoredTable;
import dev.epochal.engine.Table;
import dev.epochal.support.Digest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hashes an observation. A search does this for most transitions, so for speed this class names
 * each field itself instead of walking the {@link Schema}. EveryFieldTest fails if it leaves a
 * field out.
 */
@SuppressWarnings("EnumOrdinal") // A digest is kept only by the build that made it.
final class ObservationDigest {
  private static final long ABSENT = 0;

  private ObservationDigest() {}

  static long of(Observation seen) {
    NodeState node = seen.node();
    return all(
        seen.outcome().ordinal(),
        Digest.of(seen.guard()),
        node == null ? ABSENT : node(node, seen),
        checkpoint(seen.shared(), seen));
  }

  private static long node(NodeState node, Observation seen) {
    return all(
        node.role().ordinal(),
        node.stableEpoch(),
        node.stableTs(),
        node.durableTs(),
        node.stepDownTs(),
        node.stepDownEpoch(),
        checkpoint(node.last(), seen),
        flag(node.modified()),
        perTable(node.tables(), ObservationDigest::table),
        perTable(node.queue(), ObservationDigest::entries),
        checkpointing(node.checkpointing()),
        pickingUp(node.pickingUp(), seen),
        publishing(node.publishing()));
  }

  private static long checkpoint(Checkpoint checkpoint, Observation seen) {
    return all(
        seen.rankOf(checkpoint.sequence()),
        checkpoint.ts(),
        checkpoint.epoch(),
        perTable(checkpoint.tables(), ObservationDigest::stored));
  }

  private static long stored(StoredTable table) {
    return all(table.id(), rows(table.rows()));
  }

  private static long table(Table table) {
    return all(rows(table.ingest()), part(table.stable()));
  }

  private static long part(@Nullable Part part) {
    return part == null
        ? ABSENT
        : all(
            part.id(),
            rows(part.saved()),
            rows(part.unsaved()),
            flag(part.held()),
            part.createEpoch());
  }

  private static long entries(List<Entry> entries) {
    long hash = ABSENT;
    for (Entry entry : entries) {
      hash =
          all(
              hash,
              entry.kind().ordinal(),
              entry.epoch(),
              entry.id(),
              flag(entry.inWindow()),
              flag(entry.beforeEpochs()));
    }
    return hash;
  }

  private static long checkpointing(@Nullable Checkpointing begun) {
    return begun == null
        ? ABSENT
        : all(
            begun.ts(),
            begun.epoch(),
            perTable(begun.queued(), Integer::longValue),
            perTable(begun.written(), ObservationDigest::stored));
  }

  private static long pickingUp(@Nullable PickingUp begun, Observation seen) {
    return begun == null ? ABSENT : all(checkpoint(begun.checkpoint(), seen), begun.holdsDone());
  }

  private static long publishing(@Nullable Publishing begun) {
    return begun == null ? ABSENT : all(Digest.of(begun.table()), begun.epoch(), begun.floor());
  }

  private static <V> long perTable(Map<String, V> tables, ToLongFunction<V> digest) {
    long sum = 0;
    if (!tables.isEmpty()) {
      for (Map.Entry<String, V> table : tables.entrySet()) {
        sum += mix(Digest.of(table.getKey()), digest.applyAsLong(table.getValue()));
      }
    }
    return sum;
  }

  private static long rows(Set<Long> rows) {
    long sum = 0;
    if (!rows.isEmpty()) {
      for (long row : rows) {
        sum += mix(1, row);
      }
    }
    return sum;
  }

  private static long flag(boolean flag) {
    return flag ? 1 : 0;
  }

  private static long all(long... fields) {
    long hash = 1;
    for (long field : fields) {
      hash = mix(hash, field);
    }
    return hash;
  }
}

package dev.epochal.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable snapshot of an open node.
 *
 * @param last the checkpoint that the node last wrote or adopted
 * @param queue each table's entries, oldest first; a table with none is left out
 * @param checkpointing the half-done checkpoint, if any
 * @param pickingUp the half-done pickup, if any
 * @param publishing the half-done publish, if any
 */
public record NodeState(
    Role role,
    long stableEpoch,
    long stableTs,
    long durableTs,
    long stepDownTs,
    long stepDownEpoch,
    Checkpoint last,
    boolean modified,
    Map<String, Table> tables,
    Map<String, List<Entry>> queue,
    @Nullable Checkpointing checkpointing,
    @Nullable PickingUp pickingUp,
    @Nullable Publishing publishing) {
  /** Copies the tables and the queue. */
  public NodeState {
    tables = Maps.frozen(tables);
    Map<String, List<Entry>> entries = new LinkedHashMap<>(queue);
    entries.replaceAll((table, queued) -> List.copyOf(queued));
    queue = Collections.unmodifiableMap(entries);
  }
}

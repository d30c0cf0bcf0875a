package dev.epochal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the store and the id source during one step, and records what the step reads, writes and
 * draws.
 */
final class StepRecorder implements CheckpointStore, IdSource {
  private final CheckpointStore store;
  private final IdSource ids;
  private final List<Long> drawn = new ArrayList<>();
  private @Nullable Checkpoint read;
  private @Nullable Checkpoint written;

  StepRecorder(CheckpointStore store, IdSource ids) {
    this.store = store;
    this.ids = ids;
  }

  /**
   * Reads the store only once. Opening a leader asks twice, and must get the same checkpoint both
   * times, as it will when the step is replayed.
   */
  @Override
  public Checkpoint newest() {
    if (read == null) {
      read = store.newest();
    }
    return read;
  }

  @Override
  public Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables) {
    written = store.append(ts, epoch, tables);
    return written;
  }

  @Override
  public long next() {
    long id = ids.next();
    Validate.validState(id != Entry.NO_ID, "The id source gave 0, which stands for no id");
    drawn.add(id);
    return id;
  }

  @Override
  public boolean numbersFiles() {
    return ids.numbersFiles();
  }

  Step step(Call call, Outcome outcome) {
    return new Step(call, outcome, drawn, read, written);
  }
}

package dev.epochal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/** Stands between one step and its store and ids, and notes what passes. */
final class Tap implements CheckpointStore, IdSource {
  private final CheckpointStore store;
  private final IdSource ids;
  private final List<Long> drawn = new ArrayList<>();
  private @Nullable Checkpoint read;
  private @Nullable Checkpoint written;

  Tap(CheckpointStore store, IdSource ids) {
    this.store = store;
    this.ids = ids;
  }

  /** Asks the store once, so that opening a leader sees one checkpoint, as its replay will. */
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

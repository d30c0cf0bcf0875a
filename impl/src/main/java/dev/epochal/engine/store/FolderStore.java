package dev.epochal.engine.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.StoreException;
import dev.epochal.engine.StoredTable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the newest checkpoint in a folder that any number of threads and processes may share.
 *
 * <p>There is one checkpoint file, which a writer replaces by renaming a synced draft over it. So a
 * reader sees a whole checkpoint without taking a lock, a crash can tear only the draft, and there
 * is no older data to pile up or to fall back to. It needs a POSIX file system.
 */
public final class FolderStore implements CheckpointStore {
  private final Path folder;
  private final Path file;
  private final Object turns;

  /**
   * The highest sequence number that this store has returned. That checkpoint is known to be on
   * disk.
   */
  private final AtomicLong shown = new AtomicLong();

  private FolderStore(Path folder, Path real) {
    this.folder = folder;
    this.file = folder.resolve("checkpoint.jsonl");
    // A file lock belongs to the whole process, so its threads must take turns. An interned string
    // is one object for each folder, whichever class loader asks.
    this.turns = ("epochal folder store " + real).intern();
  }

  /**
   * Opens the store in a folder, and creates the folder if need be.
   *
   * @throws StoreException if it cannot be created
   */
  public static FolderStore open(Path folder) {
    try {
      createSynced(folder.toAbsolutePath());
      return new FolderStore(folder, folder.toRealPath());
    } catch (IOException failure) {
      throw new StoreException("Cannot create the folder " + folder + ": " + failure, failure);
    }
  }

  @Override
  public Checkpoint newest() {
    long before = shown.get();
    try {
      Checkpoint newest = read();
      if (newest.sequence() < before) {
        throw new StoreException(
            "%s had checkpoint %d, and has been deleted or put back since".formatted(file, before));
      } else if (newest.sequence() > before) {
        // The writer may not have synced the folder yet, and a power cut would then undo a
        // checkpoint that this reader has already returned.
        sync(folder);
        shown.accumulateAndGet(newest.sequence(), Math::max);
      }
      return newest;
    } catch (IOException failure) {
      throw new StoreException("Cannot read " + file + ": " + failure.getMessage(), failure);
    }
  }

  @Override
  public Checkpoint append(long ts, long epoch, Map<String, StoredTable> tables) {
    synchronized (turns) {
      try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
        lock.lock();
        Checkpoint checkpoint = new Checkpoint(newest().sequence() + 1, ts, epoch, tables);
        Path draft = folder.resolve("checkpoint.draft");
        Files.write(draft, CheckpointFormat.encode(checkpoint));
        sync(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(folder);
        shown.accumulateAndGet(checkpoint.sequence(), Math::max);
        return checkpoint;
      } catch (OverlappingFileLockException failure) {
        throw new StoreException(
            "Cannot write " + file + ": something else in this process has locked the store",
            failure);
      } catch (IOException failure) {
        throw new StoreException("Cannot write " + file + ": " + failure, failure);
      }
    }
  }

  private Checkpoint read() throws IOException {
    try {
      return CheckpointFormat.decode(Files.readAllBytes(file));
    } catch (NoSuchFileException absent) {
      if (!Files.isDirectory(folder)) {
        throw new StoreException("The folder " + folder + " is gone", absent);
      }
      return Checkpoint.EMPTY;
    }
  }

  private static void createSynced(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      createSynced(parent);
      Files.createDirectories(folder);
      sync(parent);
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}

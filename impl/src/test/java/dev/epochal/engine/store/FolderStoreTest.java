package dev.epochal.engine.store;

import static dev.epochal.engine.Role.LEADER;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Node;
import dev.epochal.engine.StoreException;
import dev.epochal.engine.StoredTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
  private static final Map<String, StoredTable> TABLES =
      Map.of("orders", new StoredTable(3, Set.of(10L, Long.MIN_VALUE)));
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path root;
  private Path folder;
  private Path file;
  private Path draft;
  private FolderStore store;

  @BeforeEach
  void openInANewFolder() {
    folder = root.resolve("new/store");
    file = folder.resolve("checkpoint.jsonl");
    draft = folder.resolve("checkpoint.draft");
    store = FolderStore.open(folder);
  }

  @Test
  void keepsOnlyTheNewestCheckpointAcrossAReopen() {
    assertThat(store.newest()).isEqualTo(Checkpoint.EMPTY);
    store.append(1, 1, TABLES);
    Map<String, StoredTable> oddlyNamed = Map.of("a\n\"é😀\uD800", new StoredTable(-1, Set.of()));
    store.append(-2, 2, oddlyNamed);
    assertThat(FolderStore.open(folder).newest()).isEqualTo(new Checkpoint(2, -2, 2, oddlyNamed));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("checkpoint.jsonl", "lock");
  }

  @Test
  void readsVersionOne() throws IOException {
    try (InputStream sample = FolderStoreTest.class.getResourceAsStream("version-1.jsonl")) {
      Files.copy(sample, file);
    }
    assertThat(store.newest()).isEqualTo(new Checkpoint(7, -2, 20, TABLES));
  }

  @Test
  void ignoresATornWrite() throws IOException {
    Checkpoint acknowledged = store.append(1, 1, TABLES);
    Files.writeString(draft, "{\"version\":1,".repeat(100));
    assertThat(store.newest()).isEqualTo(acknowledged);
    assertThat(store.append(2, 2, Map.of())).isEqualTo(store.newest());
  }

  @Test
  void reportsEveryFlippedBitAndTruncation() throws IOException {
    store.append(1, 1, TABLES);
    byte[] whole = Files.readAllBytes(file);
    for (int position = 0; position < whole.length; position++) {
      assertUnreadable(Arrays.copyOf(whole, position));
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        byte[] damaged = whole.clone();
        damaged[position] = (byte) (damaged[position] ^ (1 << bit));
        assertUnreadable(damaged);
      }
    }
  }

  @Test
  void neitherReadsNorReplacesAnUnknownVersion() throws IOException {
    Files.writeString(file, "{\"version\":2}\n");
    assertThatThrownBy(store::newest).hasMessageContainingAll(file.toString(), "version is 2");
    assertThatThrownBy(() -> store.append(1, 1, TABLES)).hasMessageContaining("version is 2");
  }

  @Test
  void doesNotTakeAVanishedFolderForAnEmptyOne() throws IOException {
    Files.delete(folder);
    assertThatThrownBy(store::newest)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("gone");
  }

  @Test
  void doesNotStartAgainAfterItsFileIsDeletedOrPutBack() throws IOException {
    FolderStore reader = FolderStore.open(folder);
    store.append(1, 1, TABLES);
    byte[] first = Files.readAllBytes(file);
    store.append(2, 2, TABLES);
    assertThat(reader.newest().sequence()).isEqualTo(2);

    Files.delete(file);
    assertThatThrownBy(() -> store.append(3, 3, TABLES)).hasMessageContaining("had checkpoint 2");
    assertThatThrownBy(reader::newest).hasMessageContaining("had checkpoint 2");
    Files.write(file, first);
    assertThatThrownBy(store::newest).hasMessageContaining("had checkpoint 2");
  }

  @Test
  void reportsALockThatOtherCodeInTheProcessHolds() throws IOException {
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      assertThatThrownBy(() -> store.append(1, 1, TABLES)).isInstanceOf(StoreException.class);
    }
    assertThat(store.append(1, 1, TABLES).sequence()).isEqualTo(1);
  }

  @Test
  void aWriterWaitsForItsOwnFolderUnderAnyNameAndForNoOther() throws Exception {
    FolderStore linked = FolderStore.open(Files.createSymbolicLink(root.resolve("link"), folder));
    FolderStore other = FolderStore.open(root.resolve("other"));
    CompletableFuture<Void> writing = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    Map<String, StoredTable> slow =
        new AbstractMap<>() {
          @Override
          public Set<Map.Entry<String, StoredTable>> entrySet() {
            writing.complete(null);
            released.join();
            return TABLES.entrySet();
          }
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      Future<Checkpoint> first = threads.submit(() -> store.append(1, 1, slow));
      writing.join();
      Future<Checkpoint> second = threads.submit(() -> linked.append(2, 2, TABLES));
      assertThat(threads.submit(() -> other.append(1, 1, TABLES))).succeedsWithin(PATIENCE);
      released.complete(null);
      assertThat(List.of(first.get().sequence(), second.get().sequence())).containsExactly(1L, 2L);
    } finally {
      released.complete(null);
      threads.shutdown();
    }
  }

  @Test
  void nodeLosesNothingToAFailedWrite() throws IOException {
    Node node = Node.open(LEADER, store, IdSource.random());
    node.create("t");
    node.checkpoint();
    Checkpoint acknowledged = store.newest();
    node.write("t", 5);
    Files.createDirectory(draft);
    assertThatThrownBy(node::checkpoint).isInstanceOf(StoreException.class);
    assertThatThrownBy(node::stepDown).isInstanceOf(StoreException.class);
    assertThat(store.newest()).isEqualTo(acknowledged);

    node.write("t", 6);
    Files.delete(draft);
    node.checkpoint();
    assertThat(store.newest().tables().get("t").rows()).containsExactly(5L, 6L);
  }

  @Test
  @Tag("slow")
  void processesShareOneSequenceAndNoIds() throws Exception {
    List<Process> writers = List.of(startWriter(), startWriter());
    try {
      while (writers.stream().anyMatch(Process::isAlive)) {
        Checkpoint seen = store.newest();
        assertThat(seen.tables()).hasSize(seen.sequence() == 0 ? 0 : 1);
      }
      List<String> ids = new ArrayList<>();
      for (Process writer : writers) {
        assertThat(writer.exitValue()).isZero();
        ids.addAll(writer.inputReader().lines().toList());
      }
      assertThat(ids).hasSize(2 * Writer.APPENDS).doesNotHaveDuplicates();
      assertThat(store.newest().sequence()).isEqualTo(2 * Writer.APPENDS);
    } finally {
      writers.forEach(Process::destroyForcibly);
    }
  }

  private Process startWriter() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
            java,
            "-cp",
            System.getProperty("java.class.path"),
            Writer.class.getName(),
            folder.toString())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private void assertUnreadable(byte[] content) throws IOException {
    Files.write(file, content);
    assertThatThrownBy(store::newest)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(file.toString());
  }

  /** Appends checkpoints from a process of its own, and prints the ids that it drew. */
  static final class Writer {
    static final int APPENDS = 100;

    private Writer() {}

    public static void main(String[] args) {
      FolderStore store = FolderStore.open(Path.of(args[0]));
      IdSource ids = IdSource.random();
      for (int i = 0; i < APPENDS; i++) {
        long id = ids.next();
        store.append(1, 1, Map.of("t", new StoredTable(id, Set.of())));
        System.out.println(id);
      }
    }
  }
}

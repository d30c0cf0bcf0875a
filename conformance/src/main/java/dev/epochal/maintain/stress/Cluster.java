package dev.epochal.maintain.stress;

import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.Rules;
import dev.epochal.engine.store.FolderStore;
import dev.epochal.engines.JavaEngine;
import dev.epochal.support.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.apache.commons.lang3.concurrent.locks.LockingVisitors;
import org.apache.commons.lang3.concurrent.locks.LockingVisitors.ReadWriteLockVisitor;

/** The child process of the stress test. It runs three nodes on one folder until it is killed. */
final class Cluster {
  static final String STORE = "store";
  static final String RECORDING = "recording.jsonl";

  private static final List<String> NODES = List.of("a", "b", "c");
  private static final int WORKERS = 3;
  private static final int TABLES_EACH = 3;
  private static final int MOST_OPERATIONS = 20;
  private static final int LONGEST_PAUSE_NANOS = 1_000_000;

  private final CheckpointStore store;
  private final Recording recording;
  private final Rules rules;
  private final Random random;
  private final List<Replica> followers = new ArrayList<>();

  /**
   * Stops a pickup from running during a checkpoint. A follower then adopts the very checkpoint
   * that it was checked to be ready for, and the recording has the pickup after that checkpoint.
   */
  private final ReadWriteLockVisitor<CheckpointStore> delivery;

  private Cluster(Path folder, Rules rules, long seed) throws IOException {
    store = FolderStore.open(folder.resolve(STORE));
    delivery = LockingVisitors.create(store, new ReentrantReadWriteLock(true));
    recording = new Recording(folder.resolve(RECORDING));
    this.rules = rules;
    random = new Random(seed);
  }

  /** The arguments are the folder, the name of the rule set and a seed. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          synchronized (Cluster.class) {
            System.err.println(failure instanceof Replica.Loss ? failure.getMessage() : failure);
            Runtime.getRuntime().halt(Stress.FAILED);
          }
        });
    ChildJvm.endWithParent();
    Rules rules = JavaEngine.twinOf(arguments[1]).orElseThrow();
    new Cluster(Path.of(arguments[0]), rules, Long.parseLong(arguments[2])).run();
  }

  private void run() throws InterruptedException {
    boolean isNew = recording.steps() == 0;
    Replica leader = open(NODES.get(random.nextInt(NODES.size())));
    leader.catchUp();
    // A new cluster may do some operations before any node has stepped up.
    for (int i = isNew ? random.nextInt(WORKERS + 1) : 0; i > 0; i--) {
      leader.work(table(i - 1, random), random);
    }
    while (true) {
      leader.stepUp();
      if (random.nextBoolean()) {
        leader.node.checkpoint();
      }
      for (String name : NODES) {
        if (!name.equals(leader.name) && followers.stream().noneMatch(f -> f.name.equals(name))) {
          followers.add(open(name));
        }
      }
      serve(leader, Long.MAX_VALUE);
      resign(leader);
      leader = followers.remove(random.nextInt(followers.size()));
      leader.catchUp();
    }
  }

  /** Ends a node's leadership, either by a planned step-down or by closing it as in a crash. */
  private void resign(Replica leader) throws InterruptedException {
    if (random.nextInt(3) == 0) {
      leader.node.close();
    } else {
      long boundary = leader.planStepDown();
      serve(leader, boundary);
      leader.stepDown(boundary);
      followers.add(leader);
    }
  }

  /** Runs workers, checkpoints, replay and pickups concurrently, until the workers are done. */
  private void serve(Replica leader, long boundary) throws InterruptedException {
    AtomicBoolean done = new AtomicBoolean();
    List<Thread> background = new ArrayList<>();
    background.add(
        repeat(done, () -> leader.raise(Math.min(boundary, recording.log.stableLimit()))));
    background.add(repeat(done, () -> checkpoint(leader)));
    for (Replica follower : followers) {
      background.add(repeat(done, follower::replay));
      background.add(repeat(done, () -> pickup(follower)));
    }
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < WORKERS; i++) {
      int worker = i;
      workers.add(start(own -> work(leader, worker, own)));
    }
    join(workers);
    done.set(true);
    join(background);
  }

  private static void work(Replica leader, int worker, Random random) {
    for (int left = random.nextInt(MOST_OPERATIONS); left >= 0; left--) {
      leader.work(table(worker, random), random);
      LockSupport.parkNanos(random.nextInt(WORKERS * LONGEST_PAUSE_NANOS));
    }
  }

  private void checkpoint(Replica leader) {
    delivery.acceptWriteLocked(unused -> leader.node.checkpoint());
    // Give the followers time to get ready for this checkpoint.
    LockSupport.parkNanos(2L * LONGEST_PAUSE_NANOS);
  }

  private void pickup(Replica follower) {
    delivery.acceptReadLocked(shared -> follower.adoptIfReady(shared.newest()));
    LockSupport.parkNanos(2L * LONGEST_PAUSE_NANOS);
  }

  private Replica open(String name) {
    return new Replica(name, store, rules, recording);
  }

  private static String table(int worker, Random random) {
    return "layered:w" + worker + ".t" + random.nextInt(TABLES_EACH);
  }

  private Thread repeat(AtomicBoolean done, Runnable action) {
    return start(
        own -> {
          while (!done.get()) {
            action.run();
            LockSupport.parkNanos(own.nextInt(LONGEST_PAUSE_NANOS / 2));
          }
        });
  }

  /** Starts a thread with random numbers of its own, so that timing cannot change its choices. */
  private Thread start(Consumer<Random> action) {
    Random own = new Random(random.nextLong());
    Thread thread = new Thread(() -> action.accept(own));
    thread.start();
    return thread;
  }

  private static void join(List<Thread> threads) throws InterruptedException {
    for (Thread thread : threads) {
      thread.join();
    }
  }
}

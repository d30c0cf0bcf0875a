package dev.epochal.engine;

import static dev.epochal.engine.Role.FOLLOWER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Validate;

/**
 * Prints how much longer each call takes over 100,000 queued tables than over 10,000. The two sizes
 * take turns, and each figure is the median of the rounds after a warm-up. A ratio is taken within
 * each round, so that a slow spell of the machine cancels out. The last row only puts the names in
 * a hash map, to show what linear work scores on this machine.
 */
public final class ScaleBenchmark {
  private static final List<String> CALLS =
      List.of("create", "publish", "checkpoint", "pickup", "step-up", "bare map");
  private static final int WARM_UP_ROUNDS = 10;
  private static final int ROUNDS = 61;

  /** Larger than the processor's caches. */
  private static final long[] BALLAST = new long[32 << 20];

  private final boolean cold;

  private ScaleBenchmark(boolean cold) {
    this.cold = cold;
  }

  public static void main(String[] args) {
    new ScaleBenchmark(true).run();
    new ScaleBenchmark(false).run();
  }

  private void run() {
    List<Map<String, Long>> small = new ArrayList<>();
    List<Map<String, Long>> large = new ArrayList<>();
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      small.add(measure(10_000));
      large.add(measure(100_000));
    }
    System.out.println(cold ? "With the caches emptied before each call:" : "With warm caches:");
    System.out.printf("%-10s %12s %12s %6s%n", "call", "10,000 (ms)", "100,000 (ms)", "ratio");
    for (String call : CALLS) {
      IntToDoubleFunction few = round -> small.get(round).get(call) / 1e6;
      IntToDoubleFunction many = round -> large.get(round).get(call) / 1e6;
      double ratio = median(round -> many.applyAsDouble(round) / few.applyAsDouble(round));
      System.out.printf("%-10s %12.2f %12.2f %6.1f%n", call, median(few), median(many), ratio);
    }
  }

  private Map<String, Long> measure(int tables) {
    List<String> names = IntStream.range(0, tables).mapToObj(i -> "layered:table" + i).toList();
    MemoryStore store = new MemoryStore();
    // The leader starts as a follower, so that its step-up has every part to build.
    Node leader = openFollower(store);
    Node follower = openFollower(store);
    names.forEach(follower::create);
    names.forEach(name -> follower.publish(name, 2));

    Map<String, Long> nanos = new HashMap<>();
    nanos.put("create", time(() -> names.forEach(leader::create)));
    nanos.put("publish", time(() -> names.forEach(name -> leader.publish(name, 2))));
    nanos.put("step-up", time(leader::stepUp));
    leader.set(Marks.EMPTY.withStableEpoch(2));
    nanos.put("checkpoint", time(leader::checkpoint));
    nanos.put("pickup", time(follower::pickup));
    Map<String, Table> bare = new LinkedHashMap<>();
    nanos.put("bare map", time(() -> names.forEach(name -> bare.put(name, Table.EMPTY))));
    Validate.validState(follower.snapshot().orElseThrow().tables().keySet().equals(bare.keySet()));
    Validate.validState(store.newest().tables().size() == tables);
    return nanos;
  }

  private static Node openFollower(CheckpointStore store) {
    Node node = Node.open(FOLLOWER, store, IdSource.random());
    node.set(Marks.EMPTY.withStableEpoch(1));
    return node;
  }

  private long time(Runnable action) {
    // Keeps the garbage of earlier calls out of this one's time.
    System.gc();
    // Otherwise all that the small size touches, free memory too, is in the caches from the start.
    for (int i = 0; cold && i < BALLAST.length; i += Long.BYTES) {
      BALLAST[i]++;
    }
    long start = System.nanoTime();
    action.run();
    return System.nanoTime() - start;
  }

  private static double median(IntToDoubleFunction ofRound) {
    return IntStream.range(WARM_UP_ROUNDS, WARM_UP_ROUNDS + ROUNDS)
        .mapToDouble(ofRound)
        .sorted()
        .toArray()[ROUNDS / 2];
  }
}

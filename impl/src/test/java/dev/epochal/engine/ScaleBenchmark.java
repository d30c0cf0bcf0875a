package dev.epochal.engine;

import static dev.epochal.engine.Role.FOLLOWER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Validate;

/**
 * Prints how much longer each call takes over 100,000 queued tables than over 10,000. The two sizes
 * take turns, and each figure is the median of the rounds after a warm-up. A ratio is taken within
 * each round, so that a slow spell of the machine cancels out.
 */
public final class ScaleBenchmark {
  private static final List<String> CALLS =
      List.of("create", "publish", "checkpoint", "pickup", "step-up");
  private static final int WARM_UP_ROUNDS = 5;
  private static final int ROUNDS = 15;

  private ScaleBenchmark() {}

  public static void main(String[] args) {
    List<Map<String, Long>> small = new ArrayList<>();
    List<Map<String, Long>> large = new ArrayList<>();
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      small.add(measure(10_000));
      large.add(measure(100_000));
    }

    System.out.printf("%-10s %12s %12s %6s%n", "call", "10,000 (ms)", "100,000 (ms)", "ratio");
    for (String call : CALLS) {
      IntToDoubleFunction few = round -> small.get(round).get(call) / 1e6;
      IntToDoubleFunction many = round -> large.get(round).get(call) / 1e6;
      double ratio = median(round -> many.applyAsDouble(round) / few.applyAsDouble(round));
      System.out.printf("%-10s %12.2f %12.2f %6.1f%n", call, median(few), median(many), ratio);
    }
  }

  private static Map<String, Long> measure(int tables) {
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

    Validate.validState(follower.snapshot().orElseThrow().tables().size() == tables);
    Validate.validState(store.newest().tables().size() == tables);
    return nanos;
  }

  private static Node openFollower(CheckpointStore store) {
    Node node = Node.open(FOLLOWER, store, IdSource.random());
    node.set(Marks.EMPTY.withStableEpoch(1));
    return node;
  }

  private static long time(Runnable action) {
    // Keeps the garbage of earlier calls out of this one's time.
    System.gc();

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

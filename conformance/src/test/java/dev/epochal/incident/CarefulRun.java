package dev.epochal.incident;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Core;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Marks;
import dev.epochal.engine.MemoryStore;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Rules;
import dev.epochal.engine.Step;
import dev.epochal.history.Move;
import dev.epochal.maintain.stress.LogWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * A careful client on the Java engine. A leader creates, drops and writes to tables at random, a
 * follower replays that a little later, and now and then the leader crashes and they change places.
 */
public final class CarefulRun {
  private static final long FIRST = Long.MAX_VALUE - 30;

  private final Random random;
  private final int tables;
  private final BiConsumer<Move, ObjectNode> recorder;
  private final MemoryStore store = new MemoryStore();
  private final IdSource ids = new AtomicLong(7_000)::incrementAndGet;
  private final Map<String, Core> cores = new HashMap<>();
  private final Deque<Call> unreplayed = new ArrayDeque<>();
  private final Map<String, Long> dropped = new HashMap<>();
  private final Map<String, Boolean> exists = new HashMap<>();
  private String leader = "a";
  private String follower = "b";
  private long clock = FIRST;
  private long stable = FIRST;
  private int steps;

  CarefulRun(long seed, int tables, BiConsumer<Move, ObjectNode> recorder) {
    random = new Random(seed);
    this.tables = tables;
    this.recorder = recorder;
  }

  public static List<Move> moves(long seed, int tables, int steps, int round) {
    List<Move> moves = new ArrayList<>();
    new CarefulRun(seed, tables, (move, line) -> moves.add(move)).run(steps, round, 6);
    return moves;
  }

  /** Each round has about so many steps, of which one is a checkpoint and one a pickup. */
  void run(int wanted, int round, int roundsATerm) {
    open(leader);
    make(leader, Call.stepUp());
    open(follower);
    for (int rounds = 1; steps < wanted; rounds++) {
      stable = clock;
      issue(raise());
      work(rounds * round - round / 2);
      make(leader, Call.checkpoint());
      work(rounds * round - round / 4);
      replay(0);
      make(follower, Call.pickup());
      if (rounds % roundsATerm == 0) {
        failOver();
      }
      work(rounds * round);
    }
  }

  private void work(int until) {
    while (steps < until) {
      String table = "layered:orders." + random.nextInt(tables);
      if (!exists.getOrDefault(table, false)) {
        if (Long.compareUnsigned(dropped.getOrDefault(table, 0L), stable) > 0) {
          stable = clock;
          issue(raise());
        }
        exists.put(table, issue(Call.create(table)));
        issue(Call.publish(table, ++clock));
      } else if (table.hashCode() % 2 == 0 || random.nextBoolean()) {
        // Half of the tables are never dropped, and so grow without end.
        issue(Call.write(table, ++clock));
      } else if (issue(Call.drop(table))) {
        issue(Call.publish(table, ++clock));
        exists.put(table, false);
        dropped.put(table, clock);
      }
      replay(random.nextInt(12));
    }
  }

  private void failOver() {
    String crashed = leader;
    make(crashed, Call.close());
    leader = follower;
    follower = crashed;
    make(leader, Call.stepUp());
    stable = clock;
    make(leader, raise());
    make(leader, Call.checkpoint());
    open(follower);
  }

  private void open(String node) {
    make(node, Call.of(Op.OPEN_FOLLOWER));
    if (store.newest().sequence() > 0) {
      make(node, Call.pickup());
    }
    make(node, raise());
  }

  private Call raise() {
    return Call.set(Marks.EMPTY.withStableEpoch(stable).withStableTs(stable));
  }

  private boolean issue(Call call) {
    return make(leader, call) && unreplayed.add(call);
  }

  private void replay(int lag) {
    while (unreplayed.size() > lag) {
      make(follower, unreplayed.remove());
    }
  }

  private boolean make(String node, Call call) {
    Outcome outcome =
        cores.computeIfAbsent(node, unused -> new Core(Rules.CURRENT)).apply(call, store, ids);
    ObjectNode line = LogWriter.line(node, new Step(call, outcome, List.of(), null, null));
    if (call.op() == Op.CHECKPOINT || call.op() == Op.PICKUP) {
      line.putObject("state")
          .putObject("last")
          .put("seq", 3 * store.newest().sequence())
          .put("epoch", "0x" + Long.toHexString(store.newest().epoch()));
    }
    steps++;
    recorder.accept(new Move(node, call), line);
    return outcome.isOk();
  }
}

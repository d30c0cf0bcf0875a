package dev.epochal.incident;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.history.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;

/** A client that keeps no obligation, on two nodes and three tables. */
public final class WildRun {
  private WildRun() {}

  /** An open comes before each call, so the caller must leave out those of an open node. */
  public static List<Move> moves(Random random, boolean epochs) {
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      String node = random.nextInt(3) == 0 ? "a" : "b";
      moves.add(new Move(node, Call.of(random.nextBoolean() ? Op.OPEN_LEADER : Op.OPEN_FOLLOWER)));
      moves.add(new Move(node, wild(random, 3 + i / 4, epochs)));
    }
    return moves;
  }

  private static Call wild(Random random, int clock, boolean epochs) {
    String table = "t" + random.nextInt(3);
    long value = near(random, clock);
    return switch (random.nextInt(20)) {
      case 0, 1, 2 -> Call.create(table);
      case 3, 4 -> Call.drop(table);
      case 5, 6, 7, 8 -> Call.write(table, value);
      case 9, 10 -> epochs ? Call.publish(table, value) : Call.checkpoint();
      case 11 -> random.nextInt(3) == 0 ? Call.publishBegin(table, value) : Call.publishFinish();
      case 12, 13, 14 -> {
        boolean bounds = random.nextInt(6) == 0;
        yield Call.set(
            new Marks(
                maybe(epochs, near(random, clock - 2)),
                maybe(random.nextBoolean(), near(random, clock - 2)),
                maybe(bounds, value),
                maybe(bounds && epochs, value)));
      }
      case 15, 16 -> any(random, Op.CHECKPOINT, Op.CHECKPOINT_BEGIN, Op.CHECKPOINT_FINISH);
      case 17 ->
          any(
              random,
              Op.PICKUP,
              Op.PICKUP_BEGIN,
              Op.PICKUP_DEFER,
              Op.PICKUP_NEXT,
              Op.PICKUP_STRICT,
              Op.PICKUP_FAIL);
      default ->
          any(random, Op.STEP_UP, Op.STEP_DOWN, Op.PUBLISH_FINISH, Op.CHECKPOINT_FINISH, Op.CLOSE);
    };
  }

  private static long near(Random random, int clock) {
    return random.nextInt(40) == 0
        ? random.nextInt(-1, 1)
        : Long.MAX_VALUE - 10 + clock + random.nextInt(-1, 3);
  }

  private static OptionalLong maybe(boolean given, long value) {
    return given ? OptionalLong.of(value) : OptionalLong.empty();
  }

  private static Call any(Random random, Op... ops) {
    return Call.of(ops[random.nextInt(ops.length)]);
  }
}

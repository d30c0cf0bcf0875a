package dev.epochal.engine;

import static dev.epochal.engine.Call.checkpoint;
import static dev.epochal.engine.Call.checkpointBegin;
import static dev.epochal.engine.Call.checkpointFinish;
import static dev.epochal.engine.Call.drop;
import static dev.epochal.engine.Call.open;
import static dev.epochal.engine.Call.pickup;
import static dev.epochal.engine.Call.pickupBegin;
import static dev.epochal.engine.Call.pickupNext;
import static dev.epochal.engine.Call.publish;
import static dev.epochal.engine.Call.publishBegin;
import static dev.epochal.engine.Call.publishFinish;
import static dev.epochal.engine.Call.set;
import static dev.epochal.engine.Call.stepDown;
import static dev.epochal.engine.Call.stepUp;
import static dev.epochal.engine.Call.write;
import static dev.epochal.engine.Role.FOLLOWER;
import static dev.epochal.engine.Role.LEADER;

import java.util.OptionalLong;
import java.util.Random;

/** Picks any call, with values near the node's own so that many of them pass. */
final class WildClient {
  private final Random random;
  private final int tables;

  // Starts just short of the sign bit, where a signed comparison goes wrong.
  private long clock = Long.MAX_VALUE - 20;

  WildClient(long seed) {
    random = new Random(seed);
    tables = 1 + random.nextInt(random.nextBoolean() ? 3 : 40);
  }

  Call next(boolean isOpen) {
    if (!isOpen) {
      return open(random.nextBoolean() ? LEADER : FOLLOWER);
    }
    String table = "t" + random.nextInt(tables);
    return switch (random.nextInt(20)) {
      case 0, 1, 2 -> Call.create(table);
      case 3 -> drop(table);
      case 4 -> Call.dropNoWait(table);
      case 5, 6 -> write(table, value());
      case 7, 8, 9 -> publish(table, value());
      case 10 -> publishBegin(table, value());
      case 11, 12, 13 -> set(new Marks(maybe(2), maybe(2), maybe(8), maybe(8)));
      case 14, 15 -> anyOf(publishFinish(), checkpointFinish(), pickupNext());
      case 16, 17 -> anyOf(checkpoint(), checkpointBegin(), pickup(), pickupBegin());
      default -> anyOf(stepUp(), stepDown(), publishFinish(), checkpointFinish());
    };
  }

  private Call anyOf(Call... calls) {
    return calls[random.nextInt(calls.length)];
  }

  private OptionalLong maybe(int oneIn) {
    return random.nextInt(oneIn) == 0 ? OptionalLong.of(value()) : OptionalLong.empty();
  }

  private long value() {
    clock += random.nextInt(2);
    return random.nextInt(50) == 0 ? random.nextLong(-1, 1) : clock + random.nextInt(-3, 4);
  }
}

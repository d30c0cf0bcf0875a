package dev.epochal.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.engine.Rules;
import dev.epochal.history.Fields;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.testing.Fixtures;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Users bring histories that no scope's client would make. */
class AnyHistoryTest {
  private static final long[] NUMBERS = {0, 1, 2, 3, 5, 8, Long.MAX_VALUE, Long.MIN_VALUE, -2, -1};
  private static final List<Op> OPS = List.of(Op.values()).subList(2, Op.values().length);

  @Property(tries = 150, seed = "1")
  void theSpecJudgesItAndTheEngineAgrees(@ForAll long seed, @ForAll Mode mode) {
    Random random = new Random(seed);
    Engine engine = new JavaEngine(Rules.CURRENT);
    Set<String> open = new HashSet<>();
    List<Move> moves = new ArrayList<>();
    for (int i = 1; i <= 120; i++) {
      String node = "n" + random.nextInt(3);
      Move move =
          new Move(
              node,
              open.contains(node)
                  ? call(random)
                  : Call.of(random.nextBoolean() ? Op.OPEN_LEADER : Op.OPEN_FOLLOWER));
      moves.add(move);
      open.add(node);
      if (engine.apply(move, i).node() == null) {
        open.remove(node);
      }
    }

    Trace trace = Fixtures.judge("current").trace(new History(moves, mode));

    Engine again = new JavaEngine(Rules.CURRENT);
    assertThat(trace.events()).hasSameSizeAs(moves);
    for (Trace.Event event : trace.events()) {
      assertThat(Fields.differences(event.observed(), again.apply(event.move(), event.id())))
          .isEmpty();
    }
  }

  private static Call call(Random random) {
    Op op = random.nextInt(5) == 0 ? Op.SET : OPS.get(random.nextInt(OPS.size()));
    String table = "t" + random.nextInt(2);
    return switch (op) {
      case CREATE, DROP, DROP_NO_WAIT, CREATE_FAIL, DROP_FAIL, SWEEP, VERIFY, EVICT ->
          new Call(op, table, 0, Marks.EMPTY);
      case WRITE, READ, PUBLISH, PUBLISH_BEGIN -> new Call(op, table, number(random), Marks.EMPTY);
      case SET ->
          Call.set(new Marks(mark(random, 2), mark(random, 3), mark(random, 4), mark(random, 5)));
      default -> Call.of(op);
    };
  }

  private static OptionalLong mark(Random random, int oneIn) {
    return random.nextInt(oneIn) == 0 ? OptionalLong.of(number(random)) : OptionalLong.empty();
  }

  /** Mostly small, so that a stable value leaves room above it. */
  private static long number(Random random) {
    return NUMBERS[random.nextInt(random.nextInt(4) == 0 ? NUMBERS.length : 6)];
  }
}

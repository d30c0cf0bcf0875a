package dev.epochal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  private static final List<Move> WRITES =
      LongStream.rangeClosed(1, 200)
          .mapToObj(ts -> new Move("a", Call.write("t" + ts % 7, ts)))
          .toList();

  @Test
  void keepsJustTheCallsThatTheFailureNeedsAndTheLast() {
    assertThat(
            timestamps(
                Shrinker.shrink(
                    WRITES, when(all -> all.containsAll(List.of(3L, 77L))), Long.MAX_VALUE)))
        .containsExactly(3L, 77L, 200L);
  }

  @Test
  void dropsTwoCallsThatCanOnlyGoTogether() {
    List<Move> four =
        LongStream.rangeClosed(1, 4).mapToObj(ts -> new Move("a", Call.write("t", ts))).toList();

    assertThat(
            timestamps(
                Shrinker.shrink(
                    four,
                    when(all -> all.contains(2L) && all.contains(1L) == all.contains(3L)),
                    Long.MAX_VALUE)))
        .containsExactly(2L, 4L);
  }

  @Test
  void stopsWhenItsBudgetIsSpent() {
    List<Integer> tried = new ArrayList<>();

    List<Move> kept = Shrinker.shrink(WRITES, when(all -> !tried.add(all.size())), 1_000);

    assertThat(kept).isEqualTo(WRITES);
    assertThat(tried.stream().mapToInt(size -> size).sum()).isBetween(1_000, 1_200);
  }

  private static Shrinker.Failure when(Predicate<List<Long>> fails) {
    return moves -> Optional.of(moves).filter(some -> fails.test(timestamps(some)));
  }

  private static List<Long> timestamps(List<Move> moves) {
    return moves.stream().map(move -> move.call().value()).toList();
  }
}

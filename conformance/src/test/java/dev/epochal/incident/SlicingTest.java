package dev.epochal.incident;

import static dev.epochal.incident.Logs.JUDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.World.Fault;
import dev.epochal.incident.World.Ruling;
import dev.epochal.model.Spec;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Showing the spec one table at a time changes nothing that it says. */
class SlicingTest {
  private static final Slicer SLICER = new Slicer(JUDGE.evaluator());

  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void slicesAgreeWithTheWholeForAWildClient(@ForAll long seed) {
    Random random = new Random(seed);
    boolean epochs = random.nextInt(4) > 0;
    assertAgree(WildRun.moves(random, epochs), epochs, false);
  }

  @Property(tries = 12, seed = "2", shrinking = ShrinkingMode.OFF)
  void trimmedSlicesAgreeWithTheWholeForAClientThatSlips(@ForAll long seed) {
    Random random = new Random(seed);
    List<Move> moves = CarefulRun.moves(seed, 3, 220, 12);
    for (int slips = 0; slips < 3; slips++) {
      int at = 120 + random.nextInt(moves.size() - 121);
      moves.add(at, moves.remove(at + random.nextInt(Math.min(20, moves.size() - at))));
    }
    moves.remove(120 + random.nextInt(moves.size() - 120));
    try {
      assertAgree(moves, true, true);
    } catch (Trim.TooEager e) {
      assertAgree(moves, true, false);
    }
  }

  @Test
  void slicesAgreeWithTheJudgeOnEveryShippedScenario() {
    Spec.shipped()
        .files(".*\\.scenario")
        .forEach(
            (name, text) -> {
              History history = Scenario.parse(name, text).history();
              if (Logs.needsTheWholeWorld(history)) {
                return;
              }
              World world = new SlicedWorld(SLICER, history.mode(), false);
              for (Trace.Event event : JUDGE.trace(history).events()) {
                Ruling ruling = world.make(event.move());
                assertThat(ruling.result()).as(name).isEqualTo(Decision.of(event.observed()));
                assertThat(ruling.breaches()).as(name).hasSameElementsAs(event.breaches());
                assertThat(ruling.flaws().stream().map(Fault::kind))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(
                        event.flaws().stream().map(Flaw::kind).toList());
              }
            });
  }

  @Test
  void aNameThatIsUsedAgainAndAgainKeepsAShortLogUntilANodeGoesBack() {
    List<Move> moves = CarefulRun.moves(1, 2, 400, 12);
    World world = new SlicedWorld(SLICER, Mode.EPOCH, true);
    moves.forEach(world::make);

    assertThat(moves.stream().filter(move -> move.call().op() == Op.DROP)).hasSizeGreaterThan(20);
    assertThat(world.tables())
        .allSatisfy(t -> assertThat((List<?>) world.cell("a", ByTable.LOG, t)).hasSizeLessThan(9));
    world.make(new Move("c", Call.of(Op.OPEN_FOLLOWER)));
    assertThatThrownBy(() -> world.make(new Move("c", Call.stepUp())))
        .isInstanceOf(Trim.TooEager.class);
  }

  /** Leaves out the calls that cannot be made: to open an open node, or to use a closed one. */
  private static void assertAgree(List<Move> moves, boolean epochsOnly, boolean trims) {
    Mode mode = epochsOnly ? Mode.EPOCH : Mode.MIXED;
    World whole = new WholeWorld(JUDGE.evaluator(), moves, mode);
    World sliced = new SlicedWorld(SLICER, mode, trims);
    for (Move move : moves) {
      String node = move.node();
      if (whole.isOpen(node) == move.opens()) {
        continue;
      }
      assertThat(sliced.make(move)).as("%s", move).isEqualTo(whole.make(move));
      assertThat(comparable(sliced.frame(node))).isEqualTo(comparable(whole.frame(node)));
      for (String table : whole.tables()) {
        for (ByTable field : ByTable.values()) {
          if (!trims || !Set.of(ByTable.LOG, ByTable.PROGRESS, ByTable.COVERED).contains(field)) {
            assertThat(comparable(sliced.cell(node, field, table)))
                .as("%s of %s after %s", field, table, move)
                .isEqualTo(whole.cell(node, field, table));
          }
        }
      }
    }
  }

  /** With each run of rows listed, and without the number of a half-done publish's table. */
  private static Object comparable(Object tree) {
    Object listed =
        Trees.map(
            tree,
            leaf ->
                leaf instanceof World.Rows run
                    ? run.list().stream()
                        .map(row -> new Num(Num.Space.TS, row))
                        .collect(Collectors.toSet())
                    : leaf);
    Trees.visit(
        listed,
        part -> {
          if (part instanceof Map<?, ?> record) {
            record.remove("table");
          }
        });
    return listed;
  }
}

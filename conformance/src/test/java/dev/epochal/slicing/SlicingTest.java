package dev.epochal.slicing;

import static dev.epochal.incident.Logs.JUDGE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Table;
import dev.epochal.engines.Numbering;
import dev.epochal.engines.StepResult;
import dev.epochal.engines.WholeWorld;
import dev.epochal.engines.World;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.CarefulRun;
import dev.epochal.incident.Logs;
import dev.epochal.incident.WildRun;
import dev.epochal.model.Spec;
import dev.epochal.tla.TlaValue;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Showing the spec one table at a time changes nothing that it says. */
class SlicingTest {
  private static final PerTableField LOG = PerTableField.at(List.of("log"));
  private static final PerTableField COVERED = PerTableField.at(List.of("covered"));
  private static final SliceEvaluator EVALUATOR = new SliceEvaluator(JUDGE.evaluator());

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
    } catch (SliceEvaluator.TrimmedTooEarly e) {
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
              World world = new SlicedWorld(EVALUATOR, history.mode(), false);
              for (Trace.Event event : JUDGE.trace(history).events()) {
                StepResult result = world.make(event.move());
                assertThat(result.decision()).as(name).isEqualTo(Decision.of(event.observed()));
                assertThat(result.breaches()).as(name).hasSameElementsAs(event.breaches());
                assertThat(result.flaws().stream().map(StepResult.RawFlaw::kind))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(
                        event.flaws().stream().map(Flaw::kind).toList());
              }
            });
  }

  @Test
  void aNameThatIsUsedAgainAndAgainKeepsAShortLogUntilANodeGoesBack() {
    List<Move> moves = CarefulRun.moves(1, 2, 400, 12);
    SlicedWorld world = new SlicedWorld(EVALUATOR, Mode.EPOCH, true);
    moves.forEach(world::make);

    assertThat(moves.stream().filter(move -> move.call().op() == Op.DROP)).hasSizeGreaterThan(20);
    assertThat(world.tables())
        .allSatisfy(t -> assertThat((List<?>) cell(world, "a", LOG, t)).hasSizeLessThan(9));
    world.make(new Move("c", Call.of(Op.OPEN_FOLLOWER)));
    assertThatThrownBy(() -> world.make(new Move("c", Call.stepUp())))
        .isInstanceOf(SliceEvaluator.TrimmedTooEarly.class);
  }

  /** A copy at each call would make a long run quadratic in the number of rows. */
  @Test
  void theEnginesRecordsShareATablesRows() {
    SlicedWorld world = new SlicedWorld(EVALUATOR, Mode.LEGACY, false);
    Stream.of("a open leader", "a create t", "a write t ts=1", "a write t ts=2")
        .forEach(call -> world.make(CallSyntax.parse(call)));

    Set<Long> rows =
        requireNonNull(world.tables.get("t")).rows(Set.of(new TypedNumber(Sort.Plain.TS, 0)));

    assertThat(new Table(rows, null).ingest()).hasSize(2).isSameAs(rows);
  }

  /** Leaves out the calls that cannot be made: to open an open node, or to use a closed one. */
  private static void assertAgree(List<Move> moves, boolean epochsOnly, boolean trims) {
    Mode mode = epochsOnly ? Mode.EPOCH : Mode.MIXED;
    WholeWorld whole = WholeWorld.withUniqueIds(JUDGE, new History(moves, mode));
    Numbering numbers = Numbering.of(moves);
    PlainValues.Numbers values =
        (sort, number) ->
            new TypedNumber(
                sort,
                sort == Sort.Plain.EPOCH || sort == Sort.Plain.TS ? numbers.value(number) : number);
    SlicedWorld sliced = new SlicedWorld(EVALUATOR, mode, trims);
    for (Move move : moves) {
      String node = move.node();
      if (whole.isOpen(node) == move.opens()) {
        continue;
      }
      assertThat(sliced.make(move)).as("%s", move).isEqualTo(whole.make(move));
      Collection<String> tables = whole.tables();
      assertThat(sliced.node(node, tables)).as("%s", move).isEqualTo(whole.node(node, tables));
      assertThat(sliced.shared(tables)).as("%s", move).isEqualTo(whole.shared(tables));
      TlaValue view = JUDGE.evaluator().call("NodeView", whole.value(), numbers.node(node));
      Object expected = PlainValues.read(Schema.NODE_VIEW, view, values);
      // The node was compared above, as the engine's record.
      sliced
          .view(node)
          .forEach(
              (name, value) -> {
                if (!name.equals("node")) {
                  assertThat(value)
                      .as("%s after %s", name, move)
                      .isEqualTo(PlainValues.field(expected, (String) name));
                }
              });
      for (String table : trims ? List.<String>of() : tables) {
        for (PerTableField field : List.of(LOG, PerTableField.PROGRESS, COVERED)) {
          assertThat(cell(sliced, node, field, table))
              .as("%s after %s", table, move)
              .isEqualTo(field.read(view, numbers.table(table), values));
        }
      }
    }
  }

  /** A cell with numbers in place of its indexes, and with each run of rows listed. */
  private static Object cell(SlicedWorld world, String node, PerTableField field, String name) {
    TableState table = world.tables.get(name);
    if (table == null) {
      return field.blank;
    }
    return PlainValues.map(
        table.cell(world.number(node), field),
        leaf -> {
          if (!(leaf instanceof TypedNumber index)) {
            return leaf;
          }
          return index.sort() == Sort.Plain.TS
              ? table.rows(Set.of(index)).stream()
                  .map(row -> new TypedNumber(Sort.Plain.TS, row))
                  .collect(Collectors.toSet())
              : new TypedNumber(index.sort(), table.number(index));
        });
  }
}

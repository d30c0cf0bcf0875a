package dev.epochal.incident;

import static dev.epochal.incident.Logs.JUDGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.IdSource;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Rules;
import dev.epochal.engine.State;
import dev.epochal.engine.Table;
import dev.epochal.engines.Engine;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.history.scenario.ScenarioWriter;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Format;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.run.EngineUnderTest;
import dev.epochal.run.ScenarioCheck;
import dev.epochal.run.SlicedPlayer;
import dev.epochal.slicing.Worlds;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** A scenario's report is the same whether the spec sees one table at a time or all of them. */
class SlicedRunTest {
  private static final Worlds WORLDS = new Worlds(JUDGE);

  /** Long enough that no comparison of everything falls on the calls that a test adds. */
  private static final String TWO_TABLES =
      "a open leader\na create t\na create u\n" + "a set stable_ts=1\n".repeat(5);

  @Test
  void onEveryShippedScenario() {
    Spec.shipped()
        .files(".*\\.scenario")
        .forEach(
            (name, text) -> {
              History history = Scenario.parse(name, text).history();
              if (Logs.needsTheWholeWorld(history)) {
                assertThat(sliced(text)).isEmpty();
              } else {
                assertSameReport(text);
              }
            });
  }

  @Property(tries = 15, seed = "1", shrinking = ShrinkingMode.OFF)
  void forAWildClientAndWithAWrongLine(@ForAll long seed) {
    Random random = new Random(seed);
    boolean epochs = random.nextInt(4) > 0;
    assertSameReports(WildRun.moves(random, epochs), epochs ? Mode.EPOCH : Mode.LEGACY, random);
  }

  @Property(tries = 4, seed = "2", shrinking = ShrinkingMode.OFF)
  void forAClientThatSlipsAndWithAWrongLine(@ForAll long seed) {
    Random random = new Random(seed);
    List<Move> moves = CarefulRun.moves(seed, 3, 160, 12);
    moves.remove(100 + random.nextInt(50));
    assertSameReports(moves, Mode.EPOCH, random);
  }

  @Test
  void whereARemarkIsCutShort() {
    assertThat(assertSameReport(LongScenario.TABLES.text(35)).status())
        .isEqualTo(Status.NOTHING_NEW);
    assertThat(assertSameReport(LongScenario.ROWS.text(170)).status())
        .isEqualTo(Status.NOTHING_NEW);
  }

  @Test
  void whereANodeGoesBackToBeforeWhatWasTrimmed() {
    assertSameReport(LongScenario.ONE_NAME.text(4) + "c open follower\nc step_up\nc create t\n");
  }

  @Test
  void anEngineThatHarmsAnotherTableFailsEvenIfThatIsNeverUsedAgain() {
    Rules harmful =
        new Rules() {
          @Override
          public void writeEffect(State state, String table, long ts) {
            Rules.super.writeEffect(state, table, ts);
            state.updateStablePart("u", part -> part.withRows(part.saved(), Set.of(ts)));
          }
        };
    assertCaught(harmful, TWO_TABLES + "a write t ts=2\n");
    assertCaught(harmful, TWO_TABLES + "a write t ts=2\na close\n");
  }

  @Test
  void anEngineThatHarmsATableInASetFailsEvenIfTheNextCallHidesIt() {
    Rules harmful =
        new Rules() {
          @Override
          public void setEffect(State state, Marks marks) {
            Rules.super.setEffect(state, marks);
            if (state.stableTs() == 2) {
              state.tables().computeIfPresent("u", (name, table) -> table.withIngest(Set.of(9L)));
            }
          }
        };
    assertCaught(harmful, TWO_TABLES + "a set stable_ts=2\na drop u\n");
  }

  @Test
  void anEngineThatMakesUpATableFails() {
    Rules harmful =
        new Rules() {
          @Override
          public void createEffect(State state, String table, IdSource ids) {
            Rules.super.createEffect(state, table, ids);
            if (table.equals("v")) {
              state.tables().put("ghost", Table.EMPTY);
            }
          }
        };
    assertCaught(harmful, TWO_TABLES + "a create v\n");
  }

  @Test
  void anEngineThatChangesOneRowAmongManyFails() {
    Rules harmful =
        new Rules() {
          @Override
          public void writeEffect(State state, String table, long ts) {
            Rules.super.writeEffect(state, table, ts);
            if (ts == 80) {
              Set<Long> rows = new HashSet<>(evenRows());
              // These lie too far from both ends for a comparison of some rows to see them.
              rows.remove(40L);
              rows.add(41L);
              state.updateStablePart(table, part -> part.withRows(part.saved(), rows));
            }
          }
        };
    String writes =
        evenRows().stream()
            .map(ts -> "a write t ts=" + ts + "\n")
            .collect(Collectors.joining("", TWO_TABLES, ""));
    assertCaught(harmful, writes);
    assertCaught(harmful, writes + "a set stable_ts=80\na checkpoint\na drop t\na checkpoint\n");
  }

  @Test
  void aTableWithAnEmptyNameIsNotTakenForThoseWithNone() {
    String text = "a open leader\na create \"\"\na checkpoint\nexpect shared has \"\"\n";

    assertThat(sliced(text)).isEmpty();
  }

  @Test
  void aProposalIsNotSliced() {
    Judge judge = new Judge(RuleSet.of(Spec.shipped(), List.of("hardened")));

    History history = Scenario.parse("a.scenario", TWO_TABLES).history();

    assertThat(WORLDS.canSlice(history)).isTrue();
    assertThat(new Worlds(judge).canSlice(history)).isFalse();
  }

  private static List<Long> evenRows() {
    return IntStream.rangeClosed(1, 40).mapToObj(i -> 2L * i).toList();
  }

  /** As the spec ran them, and then with each kind of line that can be wrong. */
  private static void assertSameReports(List<Move> moves, Mode mode, Random random) {
    Trace trace = JUDGE.trace(new History(possible(moves), mode));
    List<Trace.Event> events = trace.events();
    assertThat(assertSameReport(expecting(trace, events.size())).status())
        .isEqualTo(Status.NOTHING_NEW);

    String start = expecting(trace, 1 + random.nextInt(events.size()));
    List<String> wrong =
        List.of(
            "expect shared rows t0 = 7",
            "expect shared breaks liveness",
            "c open follower\nexpect c has t0",
            "c open follower\nc drop t0",
            "c open follower\nc create t0 -> panic");
    String text = start + wrong.get(random.nextInt(wrong.size())) + "\nd open leader\n";
    assertThat(assertSameReport(text).status()).isEqualTo(Status.FOUND);
  }

  /** A scenario of the first calls, which expects what the last of them left. */
  private static String expecting(Trace trace, int calls) {
    List<Trace.Event> events = trace.events().subList(0, calls);
    List<String> lines = new ArrayList<>();
    lines.add(ScenarioWriter.write(List.of(), new Trace(events, trace.mode(), trace.loopStart())));
    for (String table : List.of("", "t0", "t1", "layered:orders.0", "layered:orders.1")) {
      lines.addAll(ScenarioWriter.expectations(events.get(calls - 1), table));
    }
    return String.join("\n", lines) + "\n";
  }

  /** Without the calls that open an open node, or use a closed one. */
  private static List<Move> possible(List<Move> moves) {
    Engine engine = new JavaEngine(Rules.CURRENT);
    Set<String> open = new HashSet<>();
    List<Move> possible = new ArrayList<>();
    for (Move move : moves) {
      if (open.contains(move.node()) != move.opens()) {
        possible.add(move);
        open.remove(move.node());
        if (engine.apply(move, possible.size()).node() != null) {
          open.add(move.node());
        }
      }
    }
    return possible;
  }

  private static Report assertSameReport(String text) {
    // A sliced run that gave up would pass for one that agrees.
    assertThat(sliced(text)).as(text).isPresent();
    return assertSameReport(text, Rules.CURRENT);
  }

  private static Optional<ScenarioRun> sliced(String text) {
    return SlicedPlayer.run(
        Scenario.parse("a.scenario", text), JUDGE, WORLDS, Rules.CURRENT, calls -> {});
  }

  private static void assertCaught(Rules rules, String text) {
    assertThat(assertSameReport(text).status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(assertSameReport(text, rules).status()).isEqualTo(Status.FOUND);
  }

  private static Report assertSameReport(String text, Rules rules) {
    try (Scratch scratch = Scratch.open()) {
      Path file = scratch.folder().resolve("a.scenario");
      TextFile.write(file, text);
      EngineUnderTest engine = new EngineUnderTest.Twin("current", Optional.of(rules));
      Report whole =
          new ScenarioCheck(JUDGE, engine, true, (name, done, calls) -> {})
              .run(List.of(file), Optional.empty());
      Report sliced = new ScenarioCheck(JUDGE, engine).run(List.of(file), Optional.empty());
      for (Format format : List.of(Format.TEXT, Format.JSON)) {
        assertThat(format.render(sliced)).isEqualTo(format.render(whole));
      }
      return sliced;
    }
  }
}

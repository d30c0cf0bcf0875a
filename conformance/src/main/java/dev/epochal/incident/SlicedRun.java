package dev.epochal.incident;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Core;
import dev.epochal.engine.MemoryStore;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Rules;
import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.Aspect;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.incident.World.Ruling;
import dev.epochal.run.ScenarioCheck;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scenario on a {@link SlicedWorld} and on the Java engine, so that a call on one table
 * costs the same however many there are.
 *
 * <p>What a call concerns is compared before it as well as after. So what the engine does to any
 * other table stays there to be seen: by the next call on that table, or by a comparison of
 * everything, which comes at the end and whenever the number of calls has doubled.
 */
public final class SlicedRun implements ScenarioRun.Player {
  /** The engine differs from the spec. Where it first did is for a run on whole states to say. */
  private static final class Differs extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  // How far into each run of rows a comparison looks.
  private static final long SOME_ROWS = 16;
  private static final long ALL_ROWS = Long.MAX_VALUE;

  private final Judge judge;
  private final Rules rules;
  private final SlicedWorld world;
  private final Map<String, Core> cores = new HashMap<>();
  private final MemoryStore store = new MemoryStore();
  private final Commentary commentary = new Commentary();

  private SlicedRun(Judge judge, Rules rules, SlicedWorld world) {
    this.judge = judge;
    this.rules = rules;
    this.world = world;
  }

  /** For the scenarios that can be sliced, and on which an engine with these rules agrees. */
  public static ScenarioCheck.Shortcut shortcut(Judge judge, Rules rules) {
    if (!Validation.isShipped(judge)) {
      return ScenarioCheck.Shortcut.NONE;
    }
    return (scenario, progress) -> {
      if (!canBeSliced(scenario)) {
        return Optional.empty();
      }
      ScenarioRun.requireKnownNames(scenario, judge);
      // One that had seen the scenario before would ask nothing, so nothing could be confirmed.
      Slicer slicer = new Slicer(judge.evaluator());
      try {
        return new SlicedRun(judge, rules, new SlicedWorld(slicer, scenario.mode(), true))
            .play(scenario, progress);
      } catch (Trim.TooEager e) {
        return new SlicedRun(judge, rules, new SlicedWorld(slicer, scenario.mode(), false))
            .play(scenario, progress);
      }
    };
  }

  private static boolean canBeSliced(Scenario scenario) {
    List<Move> moves = scenario.history().moves();
    // A slice keeps epochs and timestamps apart, and the server has one line for both.
    return scenario.mode() != Mode.SERVER
        // The ids of a given checkpoint are compared across tables.
        && moves.stream().allMatch(move -> move.given() == null)
        && moves.stream().noneMatch(move -> SlicedWorld.UNNAMED.equals(move.call().table()))
        && moves.stream().map(Move::node).distinct().count() <= Replay.MAX_NODES;
  }

  private Optional<ScenarioRun> play(Scenario scenario, IntConsumer progress) {
    try {
      ScenarioRun run = ScenarioRun.played(scenario, this, progress);
      compareEverything();
      return Optional.of(run);
    } catch (Differs e) {
      return Optional.empty();
    }
  }

  @Override
  public Trace.Event make(Scenario.Act act, Consumer<String> differences) {
    Move move = act.move();
    List<String> only = concernedBy(act);
    compared(move.node(), only, SOME_ROWS);
    Ruling ruling = world.make(move);
    if (!onEngine(move).equals(ruling.result())) {
      throw new Differs();
    }
    NodeState node = compared(move.node(), only, SOME_ROWS);
    if (Long.bitCount(world.lastId()) == 1) {
      compareEverything();
    }
    return new Trace.Event(
        move,
        world.lastId(),
        new Observation(ruling.outcome(), ruling.guard(), null, Checkpoint.EMPTY),
        ruling.breaches().stream().sorted().toList(),
        inWords(move.node(), ruling),
        commentary.on(
            move, new Observation(ruling.outcome(), ruling.guard(), node, store.newest()), only));
  }

  /** The engine's answer is the spec's, once the two have been compared on it. */
  @Override
  public String read(Scenario.Expect expect) {
    NodeState node =
        compared(
            Objects.toString(expect.node(), ""),
            List.of(expect.table()),
            expect.aspect() == Aspect.ROWS ? ALL_ROWS : SOME_ROWS);
    return expect
        .aspect()
        .read(expect.node() == null ? null : node, store.newest(), expect.table());
  }

  /** Null for all tables. The spec asks every table about a set, but changes none. */
  private @Nullable List<String> concernedBy(Scenario.Act act) {
    String table = world.tableOf(act.move());
    if (act.outcomes().contains(Outcome.Kind.PANIC)) {
      return null;
    } else if (table != null) {
      return List.of(table);
    }
    return act.move().call().op() == Op.SET ? List.of() : null;
  }

  private void compareEverything() {
    cores.keySet().forEach(node -> compared(node, null, ALL_ROWS));
  }

  /** The node as far as it was compared; null if it is closed. */
  private @Nullable NodeState compared(String node, @Nullable List<String> only, long rows) {
    NodeState state =
        Optional.ofNullable(cores.get(node))
            .flatMap(core -> only == null ? core.snapshot() : core.snapshotOf(only))
            .orElse(null);
    if (!new Agreement(world, node, only, rows).holdsOf(state, store.newest())) {
      throw new Differs();
    }
    return state;
  }

  private List<Flaw> inWords(String node, Ruling ruling) {
    long sharedEpoch = store.newest().epoch();
    return ruling.flaws().stream()
        .map(
            fault ->
                judge.flaw(
                    fault.promise(),
                    fault.kind(),
                    new Judge.Setting(
                        node, ruling.guard(), sharedEpoch, fault.table(), fault.epoch())))
        .sorted(Flaw.WORST_FIRST)
        .toList();
  }

  private Decision onEngine(Move move) {
    Core core = cores.computeIfAbsent(move.node(), unused -> new Core(rules));
    try {
      Outcome outcome = core.apply(move.call(), store, world::lastId);
      return new Decision(outcome.kind(), outcome.guard());
    } catch (RuntimeException e) {
      throw new Differs();
    }
  }
}

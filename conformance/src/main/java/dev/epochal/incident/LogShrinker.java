package dev.epochal.incident;

import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Call;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.StepResult;
import dev.epochal.engines.StepResult.RawFlaw;
import dev.epochal.engines.World;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.incident.log.RecordedStep;
import dev.epochal.slicing.Worlds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Shrinks a log to a short history that shows what its replay found. The engine that wrote the log
 * is not at hand, so the spec decides whether a shorter history still shows it.
 */
record LogShrinker(Replay replay, Worlds worlds) {
  /** Shrinking may make this many calls, plus four times as many as the history has. */
  private static final int SPARE_CALLS = 30_000;

  /** Makes a history's last call on a world, and returns what shrinking must not change. */
  private interface Probe extends BiFunction<World, Move, Object> {}

  /**
   * Shrinks to a rejected step. If a guard fires there, it must still fire. If none does, we cannot
   * know what misled the engine. The node must then also meet the call with the same role, stable
   * epoch and boundary, and with the same entries for the table.
   */
  List<Move> shrink(Replay.Rejection rejection, StepResult result) {
    RecordedStep step = rejection.step();
    List<Move> moves = replay.log.movesUpTo(step.order());
    String table =
        rejection.differences().isEmpty()
            ? Objects.toString(step.move().call().table(), "")
            : rejection.differences().get(0).table();
    if (!result.decision().isOk() && rejection.differences().isEmpty()) {
      return shrink(moves, step, LogShrinker::ending, ending(result), table);
    }
    Probe probe =
        (world, move) ->
            List.of(
                stateBefore(world, move.node(), table),
                ending(world, move),
                showsFirstDifference(world, rejection));
    // The calls on the one table usually lead to the same, and run far faster than the whole log.
    Object wanted = probe(onTable(moves, table), probe);
    if (!((List<?>) wanted).get(1).equals(ending(result)) || !replay.flaws.isEmpty()) {
      wanted = probe(moves, probe);
    }
    return shrink(moves, step, probe, wanted, table);
  }

  /** Shrinks to the first step with some kind of flaw. */
  List<Move> shrink(RawFlaw flaw, Replay.Occurrence first) {
    Probe probe =
        (world, move) -> {
          StepResult result = Replay.make(world, move);
          return result != null
              && ending(result).equals(ending(first.result()))
              && result.flaws().stream().anyMatch(each -> Replay.BY_KIND.compare(each, flaw) == 0);
        };
    List<Move> moves = replay.log.movesUpTo(first.step().order());
    return shrink(moves, first.step(), probe, true, flaw.table());
  }

  private List<Move> shrink(
      List<Move> moves, RecordedStep step, Probe probe, Object wanted, String table) {
    Set<String> lapses =
        replay.breaches.entrySet().stream()
            .filter(lapse -> lapse.getValue().step().order() <= step.order())
            .map(Map.Entry::getKey)
            .collect(toSet());
    Shrinker.Failure failure = shorter -> attempt(shorter, lapses, probe, wanted);
    List<Move> start = failure.in(onTable(moves, table)).orElse(moves);
    return asScenario(Shrinker.shrink(start, failure, SPARE_CALLS + 4L * moves.size()));
  }

  /**
   * Tries a shorter history, which may break no obligation but these. If its probe is as wanted, it
   * is returned without the calls that now find their node closed or change nothing.
   */
  private Optional<List<Move>> attempt(
      List<Move> moves, Set<String> lapses, Probe probe, Object wanted) {
    World world = worlds.create(replay.mode, () -> asScenario(moves));
    Move last = moves.get(moves.size() - 1);
    List<Move> made = new ArrayList<>();
    for (Move move : moves.subList(0, moves.size() - 1)) {
      StepResult result = Replay.make(world, move);
      if (result == null) {
        continue;
      }
      if (!lapses.containsAll(result.breaches())) {
        return Optional.empty();
      }
      if (result.outcome() == Outcome.Kind.OK
          || result.outcome() == Outcome.Kind.PANIC
          || move.call().op() == Op.PUBLISH_FINISH) {
        made.add(move);
      }
    }
    made.add(last);
    return probe.apply(world, last).equals(wanted) ? Optional.of(made) : Optional.empty();
  }

  private Object probe(List<Move> moves, Probe probe) {
    World world = worlds.create(replay.mode, () -> moves);
    moves.subList(0, moves.size() - 1).forEach(move -> Replay.make(world, move));
    return probe.apply(world, moves.get(moves.size() - 1));
  }

  /** Leaves out the calls on other tables, but keeps the last call. */
  private static List<Move> onTable(List<Move> moves, String table) {
    List<Move> kept = new ArrayList<>(moves.subList(0, moves.size() - 1));
    kept.removeIf(move -> move.call().table() != null && !table.equals(move.call().table()));
    kept.add(moves.get(moves.size() - 1));
    return kept;
  }

  /** Adds the closes that a log may omit and a scenario needs, and drops those of closed nodes. */
  private static List<Move> asScenario(List<Move> moves) {
    List<Move> all = new ArrayList<>();
    Set<String> opened = new HashSet<>();
    for (Move move : moves) {
      if (move.opens() && !opened.add(move.node())) {
        all.add(new Move(move.node(), Call.close()));
      }
      if (move.call().op() != Op.CLOSE || opened.remove(move.node())) {
        all.add(move);
      }
    }
    return all;
  }

  private static Object ending(World world, Move move) {
    StepResult result = Replay.make(world, move);
    return result == null ? "closed" : ending(result);
  }

  /** How a call ends. Its breaches count, so that shrinking cannot make a careful call careless. */
  private static Object ending(StepResult result) {
    return List.of(result.decision(), result.breaches());
  }

  private static List<Object> stateBefore(World world, String name, String table) {
    NodeState node = world.node(name, List.of(table));
    return node == null
        ? List.of()
        : List.of(
            node.role(),
            node.stableEpoch(),
            node.stepDownTs(),
            node.stepDownEpoch(),
            node.tables().containsKey(table),
            node.queue().getOrDefault(table, List.of()).stream()
                .map(entry -> List.of(entry.kind(), entry.epoch()))
                .toList());
  }

  /**
   * Whether the line still differs in its first field. The mapping of ids and sequence numbers
   * starts afresh, since the lines that fixed it may be gone.
   */
  private static boolean showsFirstDifference(World world, Replay.Rejection rejection) {
    return rejection.differences().isEmpty()
        || StateComparison.of(world, rejection.step(), new NumberMapping(), field -> {})
            .contains(rejection.differences().get(0));
  }
}

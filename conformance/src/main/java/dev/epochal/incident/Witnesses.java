package dev.epochal.incident;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.incident.Comparison.Difference;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Replay.Broken;
import dev.epochal.incident.Replay.Rejection;
import dev.epochal.incident.Replay.Sighting;
import dev.epochal.incident.World.Ruling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short histories that show what a replay found. The engine is not at hand, so the spec judges. */
record Witnesses(Log log, Replay replay, Function<List<Move>, World> worlds) {
  /** Shrinking may take this many calls, and a few times as many as the history has. */
  private static final int SPARE_CALLS = 30_000;

  private static final List<String> MARKS =
      List.of("role", "stableEpoch", "stepDownTs", "stepDownEpoch");

  /**
   * Where a guard fires, it must still fire. Otherwise there is no telling what misled the engine,
   * so the node must also meet the call with the same role, marks and entries of the table.
   */
  List<Move> of(Rejection rejection, Ruling ruling) {
    Recorded step = rejection.step();
    List<Move> moves = movesTo(step);
    String table =
        rejection.differences().stream()
            .map(Difference::table)
            .findFirst()
            .orElse(Objects.toString(step.move().call().table(), ""));
    if (ruling.outcome() != Outcome.Kind.OK && rejection.differences().isEmpty()) {
      return shrink(moves, step, Witnesses::result, resultOf(ruling), table);
    }
    Symptom.Gist gist =
        (world, move) ->
            List.of(
                standing(world, move.node(), table),
                result(world, move),
                firstDifference(world, rejection));
    // The table's own calls mostly give the same gist, and far sooner than the whole log.
    Object wanted = gistOf(onTable(moves, table), gist);
    if (!((List<?>) wanted).get(1).equals(resultOf(ruling)) || !replay.flaws.isEmpty()) {
      wanted = gistOf(moves, gist);
    }
    return shrink(moves, step, gist, wanted, table);
  }

  List<Move> of(Broken broken, Sighting sighting) {
    String table = Replay.firstFault(sighting.ruling(), broken).table();
    Symptom.Gist gist =
        (world, move) -> {
          Ruling ruling = Replay.make(world, move);
          return ruling != null
              && ruling.result().equals(sighting.ruling().result())
              && ruling.breaches().equals(sighting.ruling().breaches())
              && ruling.flaws().stream()
                  .anyMatch(flaw -> broken.equals(new Broken(flaw.promise(), flaw.kind())));
        };
    return shrink(movesTo(sighting.step()), sighting.step(), gist, true, table);
  }

  private Object gistOf(List<Move> moves, Symptom.Gist gist) {
    World world = worlds.apply(moves);
    moves.subList(0, moves.size() - 1).forEach(move -> Replay.make(world, move));
    return gist.apply(world, moves.get(moves.size() - 1));
  }

  private List<Move> shrink(
      List<Move> moves, Recorded step, Symptom.Gist gist, Object wanted, String table) {
    Set<String> lapses =
        replay.breaches.entrySet().stream()
            .filter(lapse -> lapse.getValue().step().line().order() <= step.line().order())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    Symptom symptom = new Symptom(worlds, gist, wanted, lapses);
    List<Move> start = symptom.in(onTable(moves, table)).orElse(moves);
    return Symptom.asScenario(Shrinker.shrink(start, symptom, SPARE_CALLS + 4L * moves.size()));
  }

  /** The history without the calls on other tables, but for its last one. */
  private static List<Move> onTable(List<Move> moves, String table) {
    return IntStream.range(0, moves.size())
        .filter(
            i ->
                i == moves.size() - 1
                    || Objects.toString(moves.get(i).call().table(), table).equals(table))
        .mapToObj(moves::get)
        .toList();
  }

  private static Object result(World world, Move move) {
    Ruling ruling = Replay.make(world, move);
    return ruling == null ? "closed" : resultOf(ruling);
  }

  /** With the lapses, so that shrinking does not make a careful call a careless one. */
  private static Object resultOf(Ruling ruling) {
    return List.of(ruling.result(), ruling.breaches());
  }

  private static List<Object> standing(World world, String node, String table) {
    List<Object> standing = new ArrayList<>();
    if (world.isOpen(node)) {
      MARKS.forEach(name -> standing.add(Trees.field(world.frame(node), "node", name)));
      standing.add(world.cell(node, ByTable.TABLES, table).equals(Trees.NIL));
      for (Object entry : (List<?>) world.cell(node, ByTable.QUEUE, table)) {
        standing.add(List.of(Trees.field(entry, "kind"), Trees.field(entry, "epoch")));
      }
    }
    return standing;
  }

  /** Ids and sequence numbers mean nothing without the lines that showed them first. */
  private static boolean firstDifference(World world, Rejection rejection) {
    return rejection.differences().isEmpty()
        || Comparison.of(world, rejection.step(), new Aliases(), field -> {})
            .contains(rejection.differences().get(0));
  }

  private List<Move> movesTo(Recorded step) {
    List<Move> moves = new ArrayList<>();
    log.read(
        field -> {}, each -> moves.add(each.move()) && each.line().order() < step.line().order());
    return moves;
  }
}

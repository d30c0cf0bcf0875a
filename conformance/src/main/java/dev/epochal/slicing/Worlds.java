package dev.epochal.slicing;

import dev.epochal.engines.Judge;
import dev.epochal.engines.WholeWorld;
import dev.epochal.engines.World;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.model.Spec;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes worlds under one judge's rules: sliced where that is sound, and whole otherwise. */
public final class Worlds {
  /** The most nodes for which a sliced world has room in TLC's 32-bit integers. */
  public static final int MAX_NODES = 1_000;

  private final Judge judge;
  private final SliceEvaluator evaluator;

  /** Only the shipped rules are known to treat each table on its own. */
  private final boolean hasShippedRules;

  /** The worlds that this makes share what the spec has answered. */
  public Worlds(Judge judge) {
    this.judge = judge;
    evaluator = new SliceEvaluator(judge.evaluator());
    hasShippedRules =
        judge.rules().isCurrent() && modules(judge.rules().spec()).equals(modules(Spec.shipped()));
  }

  /**
   * Whether a scenario's history can be sliced. One with a given checkpoint cannot, because that
   * checkpoint's ids are compared across tables.
   */
  public boolean canSlice(History history) {
    List<Move> moves = history.moves();
    return canSlice(history.mode())
        && moves.stream().allMatch(move -> move.given() == null)
        && moves.stream().noneMatch(move -> SlicedWorld.UNNAMED.equals(move.call().table()))
        && moves.stream().map(Move::node).distinct().count() <= MAX_NODES;
  }

  /** A new world for the calls of a log. Only a whole world asks for them beforehand. */
  public World create(Mode mode, Supplier<List<Move>> moves) {
    return canSlice(mode)
        ? new SlicedWorld(evaluator, mode, false)
        : WholeWorld.withUniqueIds(judge, new History(moves.get(), mode));
  }

  /**
   * Does some long work on a new world, which trims its log if it is sliced. If the work turns out
   * to need what was trimmed, it is started again on a world that trims nothing.
   */
  public <T> T run(Mode mode, Supplier<List<Move>> moves, Function<World, T> work) {
    try {
      return work.apply(
          canSlice(mode) ? new SlicedWorld(evaluator, mode, true) : create(mode, moves));
    } catch (SliceEvaluator.TrimmedTooEarly e) {
      return work.apply(create(mode, moves));
    }
  }

  /** The server's client compares epochs with timestamps, which slices number separately. */
  private boolean canSlice(Mode mode) {
    return hasShippedRules && mode != Mode.SERVER;
  }

  private static Map<String, String> modules(Spec spec) {
    return spec.files("[^/]+\\.tla");
  }
}

package dev.epochal.search;

import dev.epochal.engines.Lockstep;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One step in a {@link StepTree}. The path from the root to it is a history that ends in this step.
 */
public final class ReachedStep {
  /** Why a step is in the tree. A step that qualifies in several ways has the last of them. */
  public enum Mark {
    /** It is only on the way to a distinct step. */
    ON_THE_WAY,
    DISTINCT,
    /** It is a distinct step, and its history keeps every obligation. */
    CAREFUL
  }

  /**
   * What the spec does at a distinct step. The digests leave out the {@code ext} fields, so steps
   * under different rules can be matched.
   *
   * @param before the digest of the call, with the node and the checkpoint that it meets
   * @param after the digest of all that is observed afterwards
   */
  public record Effect(Mark mark, long before, Decision decision, long after) {
    static final Effect UNKNOWN = new Effect(Mark.ON_THE_WAY, 0, Decision.OK, 0);
  }

  final @Nullable ReachedStep parent;
  List<ReachedStep> children = List.of();
  Effect effect = Effect.UNKNOWN;
  int index = -1;
  private final Move move;
  private final int id;
  private final int depth;

  ReachedStep(@Nullable ReachedStep parent, Move move, int id) {
    this.parent = parent;
    this.move = move;
    this.id = id;
    this.depth = parent == null ? 1 : parent.depth + 1;
  }

  public Move move() {
    return move;
  }

  /** The id for any stable part that the call builds. */
  public int id() {
    return id;
  }

  public int depth() {
    return depth;
  }

  public Effect effect() {
    return effect;
  }

  public boolean isCareful() {
    return effect.mark() == Mark.CAREFUL;
  }

  public boolean isDistinct() {
    return effect.mark() != Mark.ON_THE_WAY;
  }

  /**
   * Makes the call on an engine that has made all the calls before it, and says whether the engine
   * agrees with the spec.
   */
  public boolean isTakenBy(Lockstep engine) {
    return engine.agrees(
        move, id, isDistinct() ? OptionalLong.of(effect.after()) : OptionalLong.empty());
  }

  public List<ReachedStep> children() {
    return children;
  }

  /** The steps from the initial state to this one. */
  public List<ReachedStep> path() {
    List<ReachedStep> path = parent == null ? new ArrayList<>() : parent.path();
    path.add(this);
    return path;
  }

  public List<Move> history() {
    return path().stream().map(ReachedStep::move).toList();
  }
}

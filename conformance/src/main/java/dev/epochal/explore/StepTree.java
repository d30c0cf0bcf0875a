package dev.epochal.explore;

import dev.epochal.engines.Engine;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.scenario.CallSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scope's distinct steps, each at the end of a shortest history, with common starts shared.
 *
 * @param moves the calls that occur, as scenario lines
 * @param nodes four numbers for each step, parents first: its parent or -1, its move, its id, and
 *     the ordinal of its {@link Mark}
 */
public record StepTree(List<String> moves, List<Integer> nodes) {
  /** Why a step is in the tree. */
  public enum Mark {
    ON_THE_WAY,
    DISTINCT,
    CAREFUL
  }

  /** A call, after the calls of its ancestors. */
  public static final class Branch {
    private final @Nullable Branch parent;
    private final Move move;
    private final long id;
    private final int depth;
    private List<Branch> children = List.of();
    private Mark mark = Mark.ON_THE_WAY;
    private int index = -1;

    Branch(@Nullable Branch parent, Move move, long id) {
      this.parent = parent;
      this.move = move;
      this.id = id;
      this.depth = parent == null ? 1 : parent.depth + 1;
    }

    public Move move() {
      return move;
    }

    public long id() {
      return id;
    }

    public int depth() {
      return depth;
    }

    public Mark mark() {
      return mark;
    }

    public List<Branch> children() {
      return children;
    }

    /** The steps from the initial state to this one. */
    public List<Branch> path() {
      List<Branch> path = new ArrayList<>(Stream.iterate(this, Objects::nonNull, step -> step.parent).toList());
      Collections.reverse(path);
      return path;
    }

    public List<Move> history() {
      return path().stream().map(Branch::move).toList();
    }
  }

  /** Every step, parents first. */
  public List<Branch> branches() {
    List<Move> parsed = moves.stream().map(CallSyntax::parse).toList();
    List<Branch> all = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i += 4) {
      Branch parent = nodes.get(i) < 0 ? null : all.get(nodes.get(i));
      Branch branch = new Branch(parent, parsed.get(nodes.get(i + 1)), nodes.get(i + 2));
      branch.mark = Mark.values()[nodes.get(i + 3)];
      if (parent != null) {
        parent.children = parent.children.isEmpty() ? new ArrayList<>() : parent.children;
        parent.children.add(branch);
      }
      all.add(branch);
    }
    return all;
  }

  /** Visits each step with what its parent's visit gave, and skips the steps below a null. */
  public <S> void walk(S start, BiFunction<S, Branch, @Nullable S> visit) {
    walk(branches().stream().filter(branch -> branch.parent == null).toList(), start, visit);
  }

  /** The shortest history on which two engines part. */
  public Optional<Mismatch> mismatch(Engine.Copyable spec, Engine.Copyable engine) {
    List<Mismatch> shortest = new ArrayList<>();
    walk(List.of(spec, engine), (pair, step) -> {
      if (!shortest.isEmpty() && shortest.get(0).calls().size() <= step.depth) {
        return null;
      }
      List<Engine.Copyable> next = List.of(pair.get(0).copy(), pair.get(1).copy());
      Observation expected = next.get(0).apply(step.move, step.id);
      Observation actual = next.get(1).apply(step.move, step.id);
      if (expected.agreesWith(actual)) {
        return next;
      }
      shortest.add(0, Mismatch.of(step.history(), expected, actual));
      return null;
    });
    return shortest.stream().findFirst();
  }

  private static <S> void walk(List<Branch> steps, S state, BiFunction<S, Branch, @Nullable S> visit) {
    for (Branch step : steps) {
      S next = visit.apply(state, step);
      if (next != null) {
        walk(step.children, next, visit);
      }
    }
  }

  /** Collects the marked steps and their ancestors. */
  static final class Builder {
    private final Map<Move, Integer> moves = new LinkedHashMap<>();
    private final List<Integer> nodes = new ArrayList<>();

    void add(Branch step, Mark mark) {
      nodes.set(4 * indexOf(step) + 3, mark.ordinal());
    }

    StepTree build() {
      return new StepTree(moves.keySet().stream().map(CallSyntax::print).toList(), nodes);
    }

    private int indexOf(Branch step) {
      if (step.index < 0) {
        int parent = step.parent == null ? -1 : indexOf(step.parent);
        step.index = nodes.size() / 4;
        int move = moves.computeIfAbsent(step.move, unused -> moves.size());
        nodes.addAll(List.of(parent, move, Math.toIntExact(step.id), Mark.ON_THE_WAY.ordinal()));
      }
      return step.index;
    }
  }
}

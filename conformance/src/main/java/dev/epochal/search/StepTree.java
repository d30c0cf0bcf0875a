package dev.epochal.search;

import dev.epochal.engine.Outcome;
import dev.epochal.engines.Engine;
import dev.epochal.engines.Lockstep;
import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import dev.epochal.history.scenario.CallSyntax;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A scope's distinct steps, each at the end of a shortest history, as a tree. A call concerns one
 * node, so most transitions repeat a few combinations of node, checkpoint and call. Running these
 * on an engine tests nearly as much as running every transition.
 *
 * @param words the calls, as scenario lines, and the guards that occur
 * @param packed the steps, parents first, as fixed-size binary rows in Base64
 */
public record StepTree(List<String> words, String packed) {
  private static final int ROW = 4 * Integer.BYTES + 2 + 2 * Long.BYTES;

  private static final List<Outcome.Kind> OUTCOMES = List.of(Outcome.Kind.values());
  private static final List<ReachedStep.Mark> MARKS = List.of(ReachedStep.Mark.values());

  /** Every step, parents first. */
  public List<ReachedStep> steps() {
    ByteBuffer rows = ByteBuffer.wrap(Base64.getDecoder().decode(packed));
    Map<Integer, Move> moves = new HashMap<>();

    List<ReachedStep> all = new ArrayList<>();
    while (rows.hasRemaining()) {
      int above = rows.getInt();
      ReachedStep parent = above < 0 ? null : all.get(above);
      Move move = moves.computeIfAbsent(rows.getInt(), word -> CallSyntax.parse(words.get(word)));
      ReachedStep step = new ReachedStep(parent, move, rows.getInt());
      ReachedStep.Mark mark = MARKS.get(rows.get());
      long before = rows.getLong();
      Decision decision = new Decision(OUTCOMES.get(rows.get()), words.get(rows.getInt()));
      step.effect = new ReachedStep.Effect(mark, before, decision, rows.getLong());
      if (parent != null) {
        parent.children = parent.children.isEmpty() ? new ArrayList<>() : parent.children;
        parent.children.add(step);
      }
      all.add(step);
    }
    return all;
  }

  /** Runs every step on an engine, and gives the earliest on which it differs from the spec. */
  public Optional<ReachedStep> firstDisagreement(Engine.Copyable initial) {
    List<ReachedStep> wrong = new ArrayList<>();
    below(roots(), Lockstep.with(initial), wrong::add);
    return wrong.stream().min(Comparator.comparing(ReachedStep::depth));
  }

  /** Whether an engine takes every step as the spec does. It stops at one that differs. */
  public boolean agreesWith(Engine.Copyable initial) {
    return below(roots(), Lockstep.with(initial), wrong -> false);
  }

  private List<ReachedStep> roots() {
    return steps().stream().filter(step -> step.parent == null).toList();
  }

  /**
   * Runs these steps and all below them. At a step that differs it asks {@code goesOn}, and stops
   * with false if that says no.
   */
  private static boolean below(
      List<ReachedStep> steps, Lockstep before, Predicate<ReachedStep> goesOn) {
    for (ReachedStep step : steps) {
      Lockstep engine = before.copy();
      if (!(step.isTakenBy(engine) ? below(step.children(), engine, goesOn) : goesOn.test(step))) {
        return false;
      }
    }
    return true;
  }

  /** Collects the distinct steps and their ancestors. */
  static final class Builder {
    private final List<ReachedStep> steps = new ArrayList<>();

    void add(ReachedStep step, ReachedStep.Effect effect) {
      step.effect = effect;
      include(step);
    }

    StepTree build() {
      Map<Object, Integer> words = new LinkedHashMap<>();
      ByteBuffer rows = ByteBuffer.allocate(ROW * steps.size());

      for (ReachedStep step : steps) {
        rows.putInt(step.parent == null ? -1 : step.parent.index)
            .putInt(words.computeIfAbsent(step.move(), unused -> words.size()))
            .putInt(step.id())
            .put((byte) MARKS.indexOf(step.effect.mark()))
            .putLong(step.effect.before())
            .put((byte) OUTCOMES.indexOf(step.effect.decision().outcome()))
            .putInt(words.computeIfAbsent(step.effect.decision().guard(), unused -> words.size()))
            .putLong(step.effect.after());
      }
      return new StepTree(
          words.keySet().stream()
              .map(word -> word instanceof Move move ? CallSyntax.print(move) : word.toString())
              .toList(),
          Base64.getEncoder().encodeToString(rows.array()));
    }

    private void include(@Nullable ReachedStep step) {
      if (step != null && step.index < 0) {
        include(step.parent);
        step.index = steps.size();
        steps.add(step);
      }
    }
  }
}

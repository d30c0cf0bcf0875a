package dev.epochal.driver;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.history.Decision;
import dev.epochal.history.Move;
import dev.epochal.search.ReachedStep;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the histories to run on an engine whose state cannot be copied, and which must therefore
 * run each history from the start. Each is a shortest history to a distinct step, and none is a
 * prefix of another.
 */
public final class Plan {
  /** The most calls in all the histories together, and the seed for choosing among them. */
  public record Budget(long calls, long seed) {
    public static final Budget NONE = new Budget(Long.MAX_VALUE, 0);

    public Budget {
      if (calls < 1) {
        throw new BadInput("a budget is a positive number of calls");
      }
    }
  }

  private final Set<ReachedStep> possible = new HashSet<>();
  private final Set<ReachedStep> covered = new HashSet<>();
  private final Set<ReachedStep> ends = new HashSet<>();
  private long calls;

  /**
   * Plans histories that cover every distinct step which the engine can reach, or as many as the
   * budget allows. A history for each guard is always included, even if those alone exceed the
   * budget.
   */
  public Plan(Collection<List<ReachedStep>> scopes, Predicate<Move> canMake, Budget budget) {
    List<List<ReachedStep>> wanted = new ArrayList<>();
    for (List<ReachedStep> steps : scopes) {
      wanted.add(
          steps.stream()
              .filter(step -> step.isDistinct() && step.history().stream().allMatch(canMake))
              .collect(toCollection(ArrayList::new)));
    }
    wanted.forEach(possible::addAll);
    Set<Decision> fired = new HashSet<>();
    for (ReachedStep step : shortestFirst(wanted.stream().flatMap(List::stream))) {
      if (fired.add(step.effect().decision())) {
        add(step, Long.MAX_VALUE);
      }
    }
    // The scopes take turns, or the wild ones, which have most steps, would use up the budget.
    Random random = new Random(budget.seed());
    wanted.forEach(steps -> Collections.shuffle(steps, random));
    int turns = wanted.stream().mapToInt(List::size).max().orElse(0);
    for (int turn = 0; turn < turns; turn++) {
      for (List<ReachedStep> steps : wanted) {
        if (turn < steps.size()) {
          add(steps.get(turn), budget.calls());
        }
      }
    }
  }

  /** Returns those of the given steps at which a planned history ends, the shortest first. */
  public List<ReachedStep> ends(List<ReachedStep> steps) {
    return shortestFirst(steps.stream().filter(ends::contains));
  }

  private static List<ReachedStep> shortestFirst(Stream<ReachedStep> steps) {
    return steps.sorted(Comparator.comparing(ReachedStep::depth)).toList();
  }

  long calls() {
    return calls;
  }

  boolean isPossible(ReachedStep step) {
    return possible.contains(step);
  }

  boolean covers(ReachedStep step) {
    return covered.contains(step);
  }

  private void add(ReachedStep step, long limit) {
    if (covered.contains(step)) {
      return;
    }
    List<ReachedStep> path = step.path();
    Optional<ReachedStep> extended = path.stream().filter(ends::contains).findFirst();
    int cost = step.depth() - extended.map(ReachedStep::depth).orElse(0);
    if (calls + cost <= limit) {
      extended.ifPresent(ends::remove);
      ends.add(step);
      covered.addAll(path);
      calls += cost;
    }
  }
}

package dev.epochal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.search.ReachedStep;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PlanTest {
  private static final List<ReachedStep> STEPS =
      Drivers.explored("two-leaders").found().steps().steps();
  private static final List<ReachedStep> WILD =
      Drivers.explored("wild-set").found().steps().steps();

  @Test
  void withNoBudgetTheHistoriesAreTheLeaves() {
    assertThat(Set.copyOf(ends(STEPS, Plan.Budget.NONE)))
        .isEqualTo(
            STEPS.stream().filter(step -> step.children().isEmpty()).collect(Collectors.toSet()));
  }

  @Test
  void aBudgetIsKeptAndItsSeedDecides() {
    List<ReachedStep> ends = ends(STEPS, new Plan.Budget(400, 1));
    assertThat(ends.stream().mapToInt(ReachedStep::depth).sum()).isBetween(380, 400);
    assertThat(ends(STEPS, new Plan.Budget(400, 1))).isEqualTo(ends);
    assertThat(ends(STEPS, new Plan.Budget(400, 2))).isNotEqualTo(ends);
  }

  @Test
  void theLeastBudgetStillFiresEveryGuard() {
    Set<String> all = results(WILD.stream());
    assertThat(all).contains("EINVAL stable-moves-back");
    assertThat(
            results(ends(WILD, new Plan.Budget(1, 1)).stream().flatMap(end -> end.path().stream())))
        .isEqualTo(all);
  }

  @Test
  void aLargeScopeDoesNotCrowdOutASmallOne() {
    Plan plan = new Plan(List.of(WILD, STEPS), move -> true, new Plan.Budget(2000, 1));
    assertThat(plan.ends(STEPS).stream().mapToInt(ReachedStep::depth).sum()).isGreaterThan(1000);
  }

  private static List<ReachedStep> ends(List<ReachedStep> steps, Plan.Budget budget) {
    return new Plan(List.of(steps), move -> true, budget).ends(steps);
  }

  private static Set<String> results(Stream<ReachedStep> steps) {
    return steps
        .filter(ReachedStep::isDistinct)
        .map(step -> step.effect().decision().toString())
        .collect(Collectors.toSet());
  }
}

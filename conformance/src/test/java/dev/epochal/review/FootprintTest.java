package dev.epochal.review;

import static dev.epochal.testing.Fixtures.EXPLORER;
import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.judge;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Numbering;
import dev.epochal.engines.SpecEngine;
import dev.epochal.history.Calls;
import dev.epochal.model.ProposalTemplate;
import dev.epochal.model.Rule;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.search.ReachedStep;
import dev.epochal.tla.Evaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A review puts to a proposal only the calls that can come to one of its rules. */
class FootprintTest {
  private static final RuleSet CURRENT = RuleSet.current(SPEC);

  /** Between them they make every call. */
  private static final List<String> SCOPES =
      List.of(
          "races",
          "failures",
          "handles",
          "no-wait",
          "deferred",
          "window",
          "wild-rows",
          "wild-ids",
          "wild-handles",
          "wild-locks");

  @Test
  void aRuleOfOneCallLeavesTheOthersOut() {
    RuleSet changed = judge("step-up-needs-newest").rules();
    Set<String> stepUps = Set.of("step_up", "step_up_drop", "open_leader");

    assertThat(Footprint.callsThatMayDiffer(CURRENT, changed)).isEqualTo(stepUps);
    assertThat(Footprint.callsThatMayDiffer(changed, CURRENT)).isEqualTo(stepUps);
  }

  /** Under a copy of every rule, TLC says which of them it evaluates. */
  @Test
  @Tag("slow")
  void everyRuleThatACallEvaluatesIsInItsFootprint(@TempDir Path folder) throws IOException {
    List<String> rules = SPEC.parsed().rules().stream().map(Rule::name).toList();
    Path copy = folder.resolve("Copy.tla");
    Files.writeString(copy, new ProposalTemplate(SPEC.parsed(), rules).module("Copy"));
    Evaluator spec = RuleSet.of(SPEC, List.of(copy.toString())).evaluator();
    Map<String, Set<String>> used = new HashMap<>();

    for (String name : SCOPES) {
      Scope scope = SPEC.scope(name);
      SpecEngine initial = SpecEngine.initial(spec, Numbering.of(scope));
      Map<ReachedStep, SpecEngine> before = new HashMap<>();
      for (ReachedStep step :
          EXPLORER.cachedOrSearch(CURRENT, scope, null).found().steps().steps()) {
        SpecEngine engine = before.getOrDefault(step, initial).copy();
        spec.substitutesUsed().clear();
        engine.apply(step.move(), step.id());
        used.computeIfAbsent(Calls.of(step.move()).name(), call -> new HashSet<>())
            .addAll(spec.substitutesUsed().stream().filter(rules::contains).collect(toSet()));
        step.children().forEach(child -> before.put(child, engine));
      }
    }

    assertThat(used).containsOnlyKeys(Calls.NAMES);
    assertThat(used.get("checkpoint")).contains("IsDeferred");
    used.forEach(
        (call, its) ->
            assertThat(new Footprint(SPEC.parsed(), call).names()).as(call).containsAll(its));
  }
}

package dev.epochal.search;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.search.Explorer.Origin;
import dev.epochal.testing.Fixtures;
import dev.epochal.verify.Verification;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ResumeTest {
  private static final RuleSet RULES = RuleSet.current(SPEC);
  private static final String CONFIG =
      "\\* Module: MCClient\n" + Fixtures.smallScope().with("NodeCount", 1).config().text();
  private static final Scope DEEP = Scope.parse("/deep/small.cfg", CONFIG);

  @TempDir Path folder;

  @Test
  void aStoppedRunKeepsItsFinishedDeepScopesAndSaysSo() {
    Scope second = Scope.parse("/deep/second.cfg", CONFIG);
    Explorer.Result first = explore(DEEP, RuleSet.CURRENT);

    List<Explorer.Result> both = explorer().explore(RULES, List.of(DEEP, second), RuleSet.CURRENT);

    assertThat(both.stream().map(Explorer.Result::origin))
        .containsExactly(Origin.RESUMED, Origin.SEARCHED);
    assertThat(both.get(0).found()).isEqualTo(first.found());
    assertThat(first.found().replayed()).isEqualTo(first.found().transitions());
    assertThat(Verification.explored(both).notes())
        .last()
        .asString()
        .startsWith("Kept from an earlier run")
        .endsWith(": small.");
  }

  @Test
  void aRunThatComparedNoEngineOrMetAMismatchVouchesForNone() {
    String wrong = "step-up-by-checkpoint-epoch";
    explore(DEEP, null);

    assertThat(explore(DEEP, wrong).found().mismatch()).isNotNull();
    assertThat(explore(DEEP, wrong).found().mismatch()).isNotNull();
  }

  @Test
  void aQuickScopeIsAlwaysSearchedAnew() {
    Scope quick = Scope.parse("/quick/small.cfg", CONFIG);
    explore(quick, RuleSet.CURRENT);

    assertThat(explore(quick, RuleSet.CURRENT).origin()).isEqualTo(Origin.SEARCHED);
  }

  private Explorer.Result explore(Scope scope, String twin) {
    return explorer().explore(RULES, List.of(scope), twin).get(0);
  }

  private Explorer explorer() {
    return new Explorer(Cache.in(folder), Explorer.Limits.QUICK, Progress.SILENT);
  }
}

package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A module loads, or is refused in words that say where and why. */
class LoadingTest {
  private static final String CASES = "src/test/cases/review/";

  @TempDir Path folder;

  @Test
  void aRecursiveHelperCanBeLocal() {
    assertThat(RuleSet.of(SPEC, List.of(CASES + "Counted.tla")).redefined())
        .containsOnlyKeys("TakesLegacyPath");
  }

  @Test
  void aBacktickInAStringIsNamed() {
    assertThatThrownBy(() -> RuleSet.current(SPEC).following(List.of(CASES + "Backtick.tla")))
        .hasMessageStartingWith(CASES + "Backtick.tla:4:39")
        .hasMessageContaining("backtick");
  }

  @Test
  void aRuleCannotEndTheChecker() {
    assertThatThrownBy(() -> RuleSet.of(SPEC, List.of(CASES + "Quits.tla")))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(CASES + "Quits.tla:3:23: TLCSet is not allowed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TLCGet(1)",
        "PrintT(n)",
        "Print(n, TRUE)",
        "JavaTime = 0",
        "RandomElement(BOOLEAN)"
      })
  void norHaveAnyOtherSideEffect(String use) {
    Path file =
        proposal(folder, "Impure", "LOCAL T == INSTANCE TLC\nTakesLegacyPath(n) == T!" + use);

    assertThatThrownBy(() -> RuleSet.of(SPEC, List.of(file.toString())))
        .hasMessageStartingWith(file + ":5:")
        .hasMessageContaining("is not allowed");
  }
}

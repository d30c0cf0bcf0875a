package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.history.Mode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A bug lives where features meet, so every pair of them must meet in some quick scope. */
class CombinationsTest {
  /** The server is a narrower client in epoch mode, and has not all of these features. */
  private static final List<String> MODES =
      Stream.of(Mode.EPOCH, Mode.LEGACY, Mode.MIXED).map(Mode::word).toList();

  private static final List<String> FEATURES =
      Stream.concat(
              MODES.stream(),
              Stream.of(
                  "rows",
                  "two rows",
                  "two names",
                  "recreate",
                  "window",
                  "demotion",
                  "restart",
                  "halves",
                  "phases",
                  "slow-start",
                  "abort"))
          .toList();

  @Test
  void everyPairOfFeaturesMeets() {
    assertThat(unmet(SPEC.scopes().stream().filter(scope -> scope.tier() == Scope.Tier.QUICK)))
        .as("the pairs that meet in no quick scope")
        .isEmpty();
  }

  @Test
  void aPairThatDoesNotIsNamed() {
    assertThat(unmet(Stream.of(SPEC.scope("rows"))))
        .contains("rows with two names")
        .doesNotContain("epoch with rows");
  }

  private static List<String> unmet(Stream<Scope> scopes) {
    List<Set<String>> met =
        scopes.filter(scope -> !scope.isWild()).map(CombinationsTest::features).toList();
    List<String> unmet = new ArrayList<>();
    for (int first = 0; first < FEATURES.size(); first++) {
      for (int second = Math.max(first + 1, MODES.size()); second < FEATURES.size(); second++) {
        List<String> pair = List.of(FEATURES.get(first), FEATURES.get(second));
        if (met.stream().noneMatch(features -> features.containsAll(pair))) {
          unmet.add(String.join(" with ", pair));
        }
      }
    }
    return unmet;
  }

  /** A recreate takes three operations, and leaves one more for each other name. */
  private static Set<String> features(Scope scope) {
    Set<String> features = new HashSet<>(scope.features());
    features.add(scope.mode().word());
    Map.of(
            "rows",
            scope.rows() > 0,
            "two rows",
            scope.rows() > 1,
            "two names",
            scope.tables() > 1 && scope.operations() > 1,
            "recreate",
            scope.operations() >= 2 + scope.tables())
        .forEach((feature, has) -> features.add(has ? feature : ""));
    return features;
  }
}

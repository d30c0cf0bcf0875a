package dev.epochal.search;

import static dev.epochal.testing.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import org.junit.jupiter.api.Test;

class PinsTest {
  private static final Scope SCOPE = SPEC.scope("window");
  private static final String CLUSTER = SPEC.file("Cluster.tla").orElseThrow();

  @Test
  void everyScopeIsPinnedFromTodaysModules() {
    assertThat(SPEC.scopes().stream().filter(scope -> isOld(SPEC, scope)).map(Scope::name))
        .as("the scopes that make pins, or make pins TIER=deep, has yet to search")
        .isEmpty();
  }

  @Test
  void aChangedDefinitionOrBoundMakesAPinOld() {
    assertThat(
            isOld(SPEC.with("Cluster.tla", CLUSTER.replace("other < seq", "seq > other")), SCOPE))
        .isTrue();
    assertThat(isOld(SPEC, SCOPE.with("MaxOps", 7))).isTrue();
  }

  @Test
  void aCommentDoesNot() {
    String commented =
        CLUSTER.replace("\nRenumbered(w) ==", "\n\\* Why.\nRenumbered(w) == (* So. *)");

    assertThat(commented).isNotEqualTo(CLUSTER);
    assertThat(isOld(SPEC.with("Cluster.tla", commented), SCOPE)).isFalse();
  }

  @Test
  void aPinWithNoHashIsReadAsAnOldOne() {
    Spec earlier =
        SPEC.with(Pins.path(SCOPE), "{\"states\": 3, \"distinctSteps\": 2, \"findings\": []}");

    assertThat(Pins.of(earlier, SCOPE).orElseThrow().states()).isEqualTo(3);
    assertThat(isOld(earlier, SCOPE)).isTrue();
  }

  private static boolean isOld(Spec spec, Scope scope) {
    return Pins.of(spec, scope).orElseThrow().predates(spec, scope);
  }
}

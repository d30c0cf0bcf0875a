package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.editedSpec;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of an older spec is refused, but a proposal that was written for one still loads. */
class SpecVersionTest {
  private static final Spec WITH_A_NEW_NAME =
      SPEC.with(
          "State.tla",
          SPEC.file("State.tla").orElseThrow().replaceFirst("\n====", "\nNovel(x) == FALSE\n===="));

  @TempDir Path folder;

  @Test
  void aCopyWithNoVersionIsRefusedWithTheWayToUpgrade() throws IOException {
    Path copy = editedSpec(folder, "version.txt", "", "");
    Files.delete(copy.resolve("version.txt"));
    Ran ran = epochal(folder, "rules --spec " + copy);

    assertThat(ran.err()).contains("is version 1 of the spec", "reads version 2", "diff -ru");
    assertThat(ran.exit()).isEqualTo(2);
  }

  @Test
  void aCopyOfALaterVersionIsRefused() {
    Path copy = editedSpec(folder, "version.txt", "2", "3");

    assertThatThrownBy(() -> Spec.in(copy)).hasMessageContaining("is version 3 of the spec");
  }

  @Test
  void theVersionMayBeSavedAsAnyEditorWould() {
    Path copy = editedSpec(folder, "version.txt", "2\n", "\ufeff2 \r\n\r\n");

    assertThat(Spec.in(copy).modules()).hasSameSizeAs(SPEC.modules());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LOCAL Novel(x) == ~Old!Novel(x)\nTakesLegacyPath(n) == Novel(n)",
        "LOCAL Novel == TRUE\nLOCAL novel == FALSE\nTakesLegacyPath(n) == Novel /\\ ~novel",
        "RECURSIVE Novel(_)\nLOCAL Novel(i) == i = 0 \\/ Novel(i - 1)\nTakesLegacyPath(n) == Novel(1)",
        "LOCAL Novel == INSTANCE Rules\nTakesLegacyPath(n) == ~Novel!Novel(n)",
        "TakesLegacyPath(n) == LET Novel == [Novel |-> TRUE] IN Novel.Novel /\\ DOMAIN Novel = {\"Novel\"}",
        "TakesLegacyPath(Novel) == Novel.modified",
        "TakesLegacyPath(n) == \\E Novel \\in {TRUE} : Novel",
        "TakesLegacyPath(n) == {Novel \\in {TRUE} : Novel} # {}",
        "TakesLegacyPath(n) == CHOOSE Novel \\in {TRUE} : Novel",
        """
        LOCAL Novel(x) == x
        TakesLegacyPath(n) == Novel(FALSE) \\/ ~ /\\ \\/ FALSE
                                                   \\/ TRUE
                                                /\\ FALSE"""
      })
  void aProposalsOwnNameHidesOneThatTheSpecHasGained(String body) {
    RuleSet rules = RuleSet.of(WITH_A_NEW_NAME, List.of(proposal(folder, "Own", body).toString()));

    assertThat(
            rules.evaluator().call("ProposedTakesLegacyPath", Map.of("modified", true)).asBoolean())
        .isTrue();
  }

  @Test
  void soDoesAProceduresOwnName() {
    Path file = folder.resolve("Own.tla");
    TextFile.write(
        file,
        """
        ---- MODULE Own ----
        EXTENDS Log
        LOCAL Novel == {"one-leader"}
        DroppedObligations == Novel
        ====
        """);
    RuleSet rules = RuleSet.current(WITH_A_NEW_NAME).following(List.of(file.toString()));

    assertThat(rules.procedure().orElseThrow().dropped()).containsExactly("one-leader");
    assertThat(rules.evaluator().call("ProposedDroppedObligations").elements()).hasSize(1);
  }

  @Test
  void anotherMistakeInSuchAProposalIsStillNamed() {
    Path file =
        proposal(folder, "Own", "LOCAL Novel == TRUE\nTakesLegacyPath(n) == Novel /\\ Typo");

    assertThatThrownBy(() -> RuleSet.of(WITH_A_NEW_NAME, List.of(file.toString())))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(file + ":5:32")
        .hasMessageContaining("Typo");
  }
}

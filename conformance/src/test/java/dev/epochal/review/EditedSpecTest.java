package dev.epochal.review;

import static dev.epochal.review.Verdicts.assertWorse;
import static dev.epochal.testing.Fixtures.editedSpec;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.RuleSet;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An edited spec is judged by the same promises as the shipped one. */
@Tag("slow")
class EditedSpecTest {
  @TempDir Path folder;

  @Test
  void aDeletedPromiseIsNamedAndIsNoFix() {
    Path spec = editedSpec(folder, "Promises.tla", " \\cup EpochOrder(old, new)", "");
    TextFile.write(
        spec.resolve("Promises.tla"),
        TextFile.read(spec.resolve("Promises.tla"))
            .replaceFirst(" +Promise\\(\"epoch-order\".*\n", ""));
    Ran ran = review("--spec " + spec + " --scope two-leaders");

    assertThat(ran.verdict()).startsWith("CHANGED").contains("its checks differ");
    assertThat(ran.out())
        .contains("It lacks the promise epoch-order.", "In Promises.tla it changes Flaws");
  }

  @Test
  void aDeletedPromiseHidesNoHarm() {
    Path spec = editedSpec(folder, "Promises.tla", " \\cup Rows(new, call)", "");
    TextFile.write(
        spec.resolve("Checkpoint.tla"),
        TextFile.read(spec.resolve("Checkpoint.tla"))
            .replace("rows |-> tables[t].stable.saved", "rows |-> {}"));

    assertWorse(review("--spec " + spec + " --scope two-rows"), "lacks a row");
  }

  @Test
  void aWeakerObligationBringsItsHarm() {
    Path spec =
        editedSpec(folder, "Obligations.tla", "\\A other \\in everyone : ~IsLeader(other)", "TRUE");

    assertWorse(
        review("--spec " + spec + " --scope two-leaders"),
        "In Obligations.tla it changes OneLeader");
  }

  @Test
  void anEditedModuleBesideAProposalIsRefusedButAPlainCopyIsNot() {
    Path file = proposal(folder, "Beside", "TakesLegacyPath(n) == ~InEpochMode(n)");
    String state = Fixtures.SPEC.file("State.tla").orElseThrow();
    TextFile.write(
        folder.resolve("State.tla"), state.replace("Nil == <<>>", "\\* Nothing.\nNil == <<>>"));
    assertThat(RuleSet.of(Fixtures.SPEC, List.of(file.toString())).redefined()).isNotEmpty();

    TextFile.write(
        folder.resolve("State.tla"), state.replace("n.stableEpoch # None", "n.last.epoch # None"));
    Ran ran = review(file.toString());
    assertThat(ran.err()).contains("State.tla:", "changes InEpochMode", "--spec");
    assertThat(ran.exit()).isEqualTo(2);
  }

  private Ran review(String arguments) {
    return epochal(folder, "review " + arguments);
  }
}

package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.editedSpec;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.driver.Drivers;
import dev.epochal.maintain.mutate.Mutant;
import dev.epochal.maintain.mutate.Mutants;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comments and blank lines change nothing in what a command makes of a module. */
class LayoutOfRulesTest {
  private static final String FIRST_CONJUNCT = "    /\\ ~n.modified\n";

  @TempDir Path folder;

  @Test
  void proposeCopiesARulePastABlankLineAndAComment() {
    Path spec =
        editedSpec(folder, "Checkpoint.tla", FIRST_CONJUNCT, FIRST_CONJUNCT + "\n\\* And:\n");

    assertThat(proposed(spec, "SkipsCheckpoint")).contains("n.stableEpoch = n.last.epoch");
  }

  @Test
  void proposeCopiesAHelperWithNoParameters() {
    Path spec =
        editedSpec(
            folder,
            "Rules.tla",
            "NodeExt == Nil",
            "NodeExt == Nil\nLOCAL Nothing == Nil\n\\* Nothing.\nExtra(n) == Nothing");

    assertThat(proposed(spec, "Extra")).contains("LOCAL Nothing == Nil");
  }

  @Test
  void aGuardInACommentIsNoGuard() {
    Spec spec = withComment("\\* Guard(\"ghost\", TRUE, \"EINVAL\")\n");

    assertThat(RuleSet.current(spec).guards()).isEqualTo(RuleSet.current(SPEC).guards());
  }

  @Test
  void rulesDoesNotSearchTheCommentsInsideARule() {
    Path spec =
        editedSpec(folder, "Checkpoint.tla", FIRST_CONJUNCT, FIRST_CONJUNCT + "    \\* zebra\n");

    assertThat(epochal(folder, "rules zebra --spec " + spec).err()).contains("no rule mentions");
  }

  @Test
  void mutateLeavesCommentsAlone() {
    Spec spec = withComment("(* (* nested *) a < b, rows |-> tables[t].stable.saved *)");
    List<Mutant> mutants = Mutants.of(spec);

    assertThat(mutants.stream().map(Mutant::name))
        .isEqualTo(Mutants.of(SPEC).stream().map(Mutant::name).toList());
    assertThat(mutants)
        .allMatch(m -> m.spec().file("Checkpoint.tla").orElseThrow().contains("saved *)"));
  }

  @Test
  void anInvariantInACommentIsNotExported() {
    Path spec =
        editedSpec(folder, "MCClient.tla", "KeepsRows ==", "(*\nKeepsGhost == 1\n*)\nKeepsRows ==");
    Drivers.epochal("export", "--tlc", folder + "/model", "--scope", "rows", "--spec", "" + spec);

    assertThat(folder.resolve("model/Run.cfg"))
        .content()
        .contains("KeepsRows")
        .doesNotContain("KeepsGhost");
  }

  @Test
  void aWordInACommentIsNotOffered() {
    Path spec = editedSpec(folder, "State.tla", "Nil == <<>>", "Nil == <<>>\n(*\nGhost == 1\n*)");
    Path file = proposal(folder, "Haunted", "TakesLegacyPath(n) == Ghost");

    assertThat(epochal(folder, "check --spec " + spec + " --proposal " + file).err())
        .contains("Unknown operator")
        .doesNotContain("Add EXTENDS State");
  }

  @Test
  void aHelperThatOnlyACommentNamesIsUnused() {
    Path file = proposal(folder, "Idle", "LOCAL TakesLegacyPth(n) == TRUE \\* TakesLegacyPth");

    assertThat(epochal(folder, "run none.scenario --proposal " + file).err())
        .contains("nothing uses TakesLegacyPth");
  }

  @Test
  void thePageNamesTheRuleWhoseCodeHasTheGuard() {
    Path file =
        proposal(
            folder,
            "Refuses",
            """
            \\* Not like "never".
            CreateGuards(n, call) == <<>>
            RecordGuards(n, K) == <<Guard("never", TRUE, "EINVAL")>>
            MergeGuards(n, K) == <<>>""");
    Path scenario = folder.resolve("s.scenario");
    TextFile.write(scenario, "a open leader\na checkpoint\nb open follower\nb pickup -> EINVAL");
    Ran ran = epochal(folder, "run --format html --proposal " + file + " " + scenario);

    assertThat(Jsoup.parse(ran.out()).select("summary code").last().text())
        .isEqualTo("RecordGuards");
  }

  @Test
  @Tag("slow")
  void aFieldThatAFunctionAddsIsSearched() {
    Path file =
        proposal(
            folder,
            "Hidden",
            """
            LOCAL Led == "led"
            StepUpEffect(n, call) ==
                LET m == Old!StepUpEffect(n, call)
                IN [f \\in DOMAIN m \\cup {Led} |-> IF f = Led THEN Led \\in DOMAIN n ELSE m[f]]""");
    Ran ran = epochal(folder, "review " + file + " --scope wild-rows,slow-start");

    assertThat(ran.err()).contains("slow-start under hidden");
  }

  @Test
  @Tag("slow")
  void aFieldThatOnlyACommentAddsIsNot() {
    Path file = proposal(folder, "Same", "TakesLegacyPath(n) == n.stableEpoch = None \\* no ext");
    Ran ran = epochal(folder, "review " + file + " --scope two-leaders");

    assertThat(ran.verdict()).startsWith("NO CHANGE");
    assertThat(ran.err()).doesNotContain("under same");
  }

  private static Spec withComment(String comment) {
    String text = SPEC.file("Checkpoint.tla").orElseThrow();
    return SPEC.with("Checkpoint.tla", text.replace("EXTENDS State", "EXTENDS State " + comment));
  }

  private String proposed(Path spec, String rule) {
    epochal(folder, "propose " + folder.resolve("copy") + " " + rule + " --spec " + spec);
    return TextFile.read(folder.resolve("Copy.tla"));
  }
}

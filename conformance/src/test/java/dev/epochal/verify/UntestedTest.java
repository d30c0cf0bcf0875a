package dev.epochal.verify;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.editedSpec;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which untaken branches leave no verdict. A short history stands in for a search. */
class UntestedTest {
  /** Two tables, with one entry each. */
  private static final String HISTORY =
      "a open leader\na set stable_epoch=1 stable_ts=1\na create t\na create u\na drop t\na create t\na checkpoint";

  private static final String TABLES = "LOCAL Tables(n) == {t \\in Names(n) : HasTable(n, t)}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Cardinality(Tables(n)) >= 8",
        "LET most == 4 + 4 have == Cardinality(Tables(n)) IN have > most",
        "Cardinality(Tables(n)) % 8 = 0",
        "Cardinality(Tables(n)) \\in {1, 9}",
        "LET AtLeast(k) == IF Cardinality(Tables(n)) >= k THEN TRUE ELSE FALSE IN AtLeast(1) = AtLeast(9)",
        "Tables(n) # {} /\\ Len(n.queue[1]) > 1",
        "call.table \\in {t \\in Names(n) : t = 1 \\/ Cardinality({u \\in Tables(n) : u < t}) > 7}",
        "SubSeq(n.queue[1], 1, Min(8, Len(n.queue[1]))) = <<>>",
        "n.queue[1] # <<>> /\\ Tail(n.queue[1]) # <<>>",
        "\\E a, b, c \\in Tables(n) : a # b /\\ b # c /\\ a # c",
        "\\E a \\in Tables(n) : \\E b \\in Tables(n) \\ {a} : Tables(n) \\ {a, b} # {}",
        "LET RECURSIVE Over(_, _) Over(S, k) == S # {} /\\ (k = 0 \\/ Over(S \\ {CHOOSE x \\in S : TRUE}, k - 1)) IN Over(Tables(n), 8)"
      })
  void aSizeThatWasNotReachedIsInDoubt(String condition) {
    assertThat(after(guard(condition)).sizeInDoubt()).get().asString().contains("Sized.tla:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "0; Min(@ + 1, 9); n.ext.made = 9; true",
        "0; Min(@ + 1, 2); n.ext.made = 2; false",
        "9; Max(@ - 1, 0); n.ext.made = 0; true",
        "\"none\"; IF @ = \"none\" THEN \"one\" ELSE \"two\"; n.ext.made = \"three\"; true"
      })
  void anAddedCounterIsASizeToo(String first, String next, String condition, boolean inDoubt) {
    String counter =
        "NodeExt == [made |-> %s]\nCreateEffect(n, call) == [Old!CreateEffect(n, call) EXCEPT !.ext.made = %s]\n"
            .formatted(first, next);

    assertThat(after(counter + guard(condition)).sizeInDoubt().isPresent()).isEqualTo(inDoubt);
  }

  @Test
  void aLimitInARuleWithNoConditionIsInDoubt() {
    assertThat(after(TABLES + "SkipsCheckpoint(n) == Cardinality(Tables(n)) > 8").sizeInDoubt())
        .isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Cardinality(Tables(n)) >= 1",
        "~(LET two == 2 IsFull == Cardinality(Tables(n)) + 1 >= two IN IsFull)",
        "\\E t \\in Names(n) : Len(n.queue[t]) + 1 > 1"
      })
  void aSizeThatWasReachedIsNot(String condition) {
    assertThat(after(guard(condition)).sizeInDoubt()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n.stableEpoch < n.last.epoch",
        "AnyEntry(n, LAMBDA entry : entry.epoch < n.last.epoch)",
        "\\E t \\in Names(n) : \\E i \\in 2 .. Len(n.queue[t]) : n.queue[t][i - 1].epoch > n.queue[t][i].epoch"
      })
  void anAssertionThatNeverFiresIsNamedAndIsAGoodResult(String condition) {
    Untested untested = after(guard(condition));

    assertThat(untested.sizeInDoubt()).isEmpty();
    assertThat(untested.notes().get(0))
        .startsWith("Never true: " + condition.substring(0, 10))
        .endsWith("at Sized.tla:4.");
  }

  @Test
  void anEditedSpecHasNoWatchedConditionSoItsLimitsAreInDoubt() {
    Path spec =
        editedSpec(
            folder,
            "Roles.tla",
            "== ~InEpochMode(n)",
            "== ~InEpochMode(n) \\/ Len(n.queue[1]) > 8");

    assertThat(
            new Untested(new Judge(RuleSet.of(Spec.in(spec), List.of())), Set.of()).sizeInDoubt())
        .get()
        .asString()
        .contains("> 8 at Roles.tla:");
  }

  /** So their verdicts never turn on how far a search got. */
  @Test
  @Tag("slow")
  void noShippedProposalOrProcedureHasASize() {
    Stream<RuleSet> proposals =
        SPEC.proposals().stream().map(source -> RuleSet.of(SPEC, List.of(source.name())));
    Stream<RuleSet> procedures =
        Stream.of("into-epochs", "out-of-epochs", "mended-server")
            .map(name -> RuleSet.current(SPEC).following(List.of(name)));

    assertThat(
            Stream.concat(proposals, procedures)
                .flatMap(rules -> new Untested(new Judge(rules), Set.of()).sizeInDoubt().stream()))
        .isEmpty();
  }

  /** A guard that evaluates the condition, and lets every call through. */
  private static String guard(String condition) {
    return (condition.contains("Tables") ? TABLES : "")
        + "CreateGuards(n, call) == IF "
        + condition
        + " THEN <<>> ELSE <<>>";
  }

  private Untested after(String body) {
    Judge judge = new Judge(RuleSet.of(SPEC, List.of(proposal(folder, "Sized", body).toString())));
    judge.trace(Scenario.parse("", HISTORY).history());
    return new Untested(judge, judge.evaluator().substitutesUsed());
  }
}

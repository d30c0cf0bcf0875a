package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.epochal;
import static dev.epochal.testing.Fixtures.proposal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.engines.Judge;
import dev.epochal.engines.ScenarioRun;
import dev.epochal.history.scenario.Scenario;
import dev.epochal.support.BadInput;
import dev.epochal.testing.Fixtures.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An id or a sequence number means the same in an added field as anywhere else. */
class AddedNumbersTest {
  private static final String CASES = "src/test/cases/review/";

  private static final String FOUR_PICKUPS =
      """
      a open leader
      a set stable_epoch=1 stable_ts=1
      b open follower
      """
          + IntStream.rangeClosed(2, 5)
              .mapToObj("a set stable_epoch=%d\na checkpoint\nb pickup\n"::formatted)
              .collect(joining());

  private static final String RECREATE =
      "a open leader\n" + "a create t\na checkpoint\na drop t\na checkpoint\n".repeat(3);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"PruneOncePerCheckpoint, 0", "CancelOwnEntry, 1"})
  void aScenarioMeansWhatItsProposalSays(String name, int exit) {
    Ran ran = epochal(folder, "run --proposal %1$s.tla %1$s.scenario".formatted(CASES + name));

    assertThat(ran.exit()).as(ran.out() + ran.err()).isEqualTo(exit);
  }

  /** Each gives a field's first value, how it keeps x, and how it finds x again. */
  static Stream<Arguments> shapes() {
    return Stream.of(
        Arguments.of("None", "x", "v = x"),
        Arguments.of("[a |-> [b |-> Absent, c |-> 1]]", "[v EXCEPT !.a.b = x]", "v.a.b = x"),
        Arguments.of("{}", "v \\cup {x}", "x \\in v"),
        Arguments.of("<<>>", "Append(v, [at |-> x])", "\\E i \\in DOMAIN v : v[i].at = x"),
        Arguments.of("Nil", "<<TRUE, {<<x, \"w\">>}>>", "v # Nil /\\ <<x, \"w\">> \\in v[2]"),
        Arguments.of(
            "Nil", "[k \\in DOMAIN v \\cup {x} |-> k]", "x \\in DOMAIN v \\/ x \\in Range(v)"));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void noNewCheckpointOrPartIsTakenForOneThatANodeRemembers(String first, String keep, String has) {
    Judge judge =
        judgeOf(
            """
            NodeExt == [seqs |-> %s, ids |-> %1$s]
            LOCAL Keep(v, x) == %s
            LOCAL Has(v, x) == %s
            RecordEffect(n, K) == [Old!RecordEffect(n, K) EXCEPT !.ext.seqs = Keep(@, K.seq)]
            PickupGuards(n, K) == <<Guard("seen", Has(n.ext.seqs, K.seq), "EINVAL")>>
            DropEffect(n, call) == [Old!DropEffect(n, call) EXCEPT !.ext.ids = Keep(@, Part(n, call.table).id)]
            CreateGuards(n, call) == <<Guard("seen", Has(n.ext.ids, call.id), "EINVAL")>>
            """
                .formatted(first, keep, has));

    assertPasses(judge, FOUR_PICKUPS);
    assertPasses(judge, RECREATE);
  }

  @Test
  void aSequenceNumberInACheckpointIsRankedInSharedStorageToo() {
    assertPasses(
        judgeOf(
            """
            CheckpointExt(n) == [follows |-> IF n = Nil THEN None ELSE n.last.seq]
            PickupGuards(n, K) == <<Guard("gap", K.ext.follows # n.last.seq, "EINVAL")>>"""),
        FOUR_PICKUPS
            + "a set stable_epoch=6\na checkpoint\na set stable_epoch=7\na checkpoint\nb pickup -> EINVAL gap\n");
  }

  @Test
  void aSequenceNumberInAnEntryKeepsItsPlace() {
    assertPasses(
        judgeOf(
            """
            EntryExt(n, kind, t) == [after |-> n.last.seq]
            DropGuards(n, call) == <<Guard("fresh", Latest(n, call.table).ext.after = n.last.seq, "EBUSY")>>"""),
        """
        a open leader
        a set stable_epoch=1 stable_ts=1
        a checkpoint
        a create t
        a drop t -> EBUSY fresh
        a set stable_epoch=2
        a checkpoint
        a drop t
        """);
  }

  @Test
  void aFieldThatIsAnIdAndThenAWordIsRefused() {
    assertThatThrownBy(
            () ->
                judgeOf(
                    "NodeExt == [made |-> \"none\"] CreateEffect(n, call) == [n EXCEPT !.ext.made = call.id]"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("the added field ext.made holds an id");
  }

  private Judge judgeOf(String body) {
    return new Judge(RuleSet.of(SPEC, List.of(proposal(folder, "Keeps", body).toString())));
  }

  private static void assertPasses(Judge judge, String scenario) {
    assertThat(ScenarioRun.of(Scenario.parse("", scenario), judge, null).failure()).isEmpty();
  }
}

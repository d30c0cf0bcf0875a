package dev.epochal.model;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.proposal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortCheckTest {
  private static final String LINT = "src/test/cases/refused/";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "NamedLimit.tla, 6, compares an epoch with a number",
    "RangeGap.tla, 6, arithmetic on an epoch",
    "EpochAgainstTimestamp.tla, 6, compares an epoch with a timestamp"
  })
  void saysWhereAndWhy(String file, int line, String why) {
    assertThatThrownBy(() -> RuleSet.of(SPEC, List.of(LINT + file)))
        .isInstanceOf(BadInput.class)
        .hasMessageStartingWith(LINT + file + ":" + line + ":")
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "LOCAL Next(i) == i + 1 TakesLegacyPath(n) == Next(n.stableEpoch) = None; arithmetic on an epoch",
        "TakesLegacyPath(n) == Max(n.stableEpoch, 3) = None; an epoch with a number",
        "TakesLegacyPath(n) == Min(n.stableEpoch, n.stableTs) = None; an epoch with a timestamp",
        "TakesLegacyPath(n) == n.stableEpoch \\in {1, 2}; an epoch with a number",
        "TakesLegacyPath(n) == Cardinality({n.stableEpoch, n.stableTs}) = 1; an epoch with a timestamp",
        "TakesLegacyPath(n) == AnyEntry(n, LAMBDA e : e.epoch > Len(n.queue[1])); an epoch with a number",
        "TakesLegacyPath(n) == \\E t \\in Names(n) : \\E row \\in Part(n, t).saved : row % 2 = 0; on a timestamp",
        "TakesLegacyPath(n) == n.queue[1][n.stableEpoch] = Nil; an epoch with a number",
        "TakesLegacyPath(n) == <<n.stableTs, 1>> = <<n.last.epoch, 1>>; a timestamp with an epoch",
        "TakesLegacyPath(n) == AnyEntry(n, LAMBDA e : e.id < Part(n, 1).id); which of two ids",
        "StepUpGuards(n, K) == <<Guard(\"far\", K.seq - n.last.seq > 1, \"panic\")>>; on a sequence number",
        "StepDownEffect(n) == [n EXCEPT !.stableEpoch = n.stableTs]; puts a timestamp where an epoch",
        "LOCAL Sum(s) == LET RECURSIVE F(_, _) F(i, so) == IF i = 0 THEN so + 1 ELSE F(i - 1, s[i].epoch) IN F(Len(s), 0) TakesLegacyPath(n) == Sum(n.queue[1]) > 1; arithmetic on an epoch",
        "NodeExt == [seenCount |-> 0] StepDownEffect(n) == [n EXCEPT !.ext.seenCount = n.stableEpoch] TakesLegacyPath(n) == n.ext.seenCount + 1 > 2; arithmetic on an epoch",
        "CheckpointExt(n) == [mark |-> IF n = Nil THEN None ELSE n.stableTs] PickupGuards(n, K) == <<Guard(\"odd\", K.ext.mark > n.stableEpoch, \"panic\")>>; a timestamp with an epoch"
      })
  void followsANumberWhereverItGoes(String body, String why) {
    Path file = proposal(folder, "Mistaken", body);

    assertThatThrownBy(() -> RuleSet.of(SPEC, List.of(file.toString())))
        .hasMessageStartingWith(file + ":4")
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Cardinality(rows) > 8; true",
        "Cardinality({<<row>> : row \\in rows}) > 8; true",
        "\\E a, b \\in rows : a # b; true",
        "\\E a \\in rows : rows \\ {a} # {}; true",
        "\\E a \\in rows : StableRows(rows, a) # rows; true",
        "rows # {} /\\ (CHOOSE a \\in rows : TRUE) < n.stableTs; true",
        "\\E some \\in SUBSET rows : some # {} /\\ some # rows; true",
        "\\E a \\in rows : a > n.stableTs /\\ a \\notin Part(n, 1).unsaved; false",
        "StableRows(rows, n.stableTs) = {} /\\ Len(n.queue[1]) > 8; false"
      })
  void seesEachWayOfCountingRows(String condition, boolean counts) {
    Path file =
        proposal(
            folder,
            "Rowwise",
            "TakesLegacyPath(n) == LET rows == Part(n, 1).saved IN " + condition);

    assertThat(SortCheck.of(RuleSet.of(SPEC, List.of(file.toString()))).countsRows())
        .isEqualTo(counts);
  }

  @Test
  void aProcedureIsCheckedToo() {
    Path file = folder.resolve("Gap.tla");
    TextFile.write(
        file,
        "---- MODULE Gap ----\nEXTENDS Log\nIsDone(w) == w.top + 1 > w.node.stableEpoch\n====\n");

    assertThatThrownBy(() -> RuleSet.current(SPEC).following(List.of(file.toString())))
        .hasMessageStartingWith(file + ":3")
        .hasMessageContaining("arithmetic on an epoch");
    assertThatNoException()
        .isThrownBy(
            () ->
                Stream.of("into-epochs", "out-of-epochs", "mended-server")
                    .forEach(name -> RuleSet.current(SPEC).following(List.of(name))));
  }

  @Test
  void allowsCountsAndAddedFieldsOfAnyName() {
    Path file =
        proposal(
            folder,
            "Fine",
            """
        NodeExt == [floor |-> None, tries |-> 0, both |-> <<None, None>>]
        LOCAL Next(x) == x + 1
        StepDownEffect(n) ==
            [Old!StepDownEffect(n) EXCEPT !.ext.floor = n.stableTs, !.ext.tries = Min(Next(@), 2), !.ext.both = <<n.stableEpoch, n.stableTs>>]
        TakesLegacyPath(n) ==
            /\\ n.ext.floor < Max(n.stableTs, n.ext.both[2]) /\\ n.ext.both[1] # Unpublished
            /\\ Next(Len(n.queue[1])) > n.ext.tries /\\ Part(n, 1).id > 0""");

    assertThatNoException().isThrownBy(() -> RuleSet.of(SPEC, List.of(file.toString())));
  }
}

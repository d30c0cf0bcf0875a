package dev.epochal.review;

import static dev.epochal.testing.Fixtures.EXPLORER;
import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.judge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.maintain.past.PastRules;
import dev.epochal.maintain.recall.SomeSlips;
import dev.epochal.model.Scope;
import dev.epochal.search.Cache;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a review takes over from the base is what a search from nothing would find. */
@Tag("slow")
@Tag("long")
class IncrementalReviewTest {
  /** Small ones with findings or rare calls, since each is searched for every proposal. */
  private static final List<Scope> SCOPES =
      Stream.of("rows-adopted", "no-wait-legacy", "failures", "two-leaders")
          .map(SPEC::scope)
          .toList();

  private static final Explorer FROM_NOTHING =
      new Explorer(Cache.none(), Explorer.Limits.QUICK, Progress.SILENT);

  @Test
  void overThePastRules() {
    assertTheSameAsInFull(PastRules.names(SPEC).map(name -> judge(name)));
  }

  @Test
  void overTwentySlips(@TempDir Path folder) {
    assertTheSameAsInFull(SomeSlips.drawn(1, folder).limit(20).map(Judge::new));
  }

  private static void assertTheSameAsInFull(Stream<Judge> proposals) {
    assertThat(proposals.mapToLong(IncrementalReviewTest::compare).sum())
        .as("the scopes that were not searched")
        .isGreaterThan(20);
  }

  /** Gives the number of scopes that the review did not search. */
  private static long compare(Judge proposal) {
    Review review =
        new Review(EXPLORER, judge("current"), proposal, ReviewPlan.of(SCOPES, List.of()));
    try {
      review.run();
    } catch (BadInput cannotBeEvaluated) {
      return 0;
    }
    List<Explorer.Result> spared =
        review.scopes.results().stream().filter(Explorer.Result::cached).toList();
    for (Explorer.Result full :
        FROM_NOTHING.cachedOrSearch(
            proposal.rules(), spared.stream().map(Explorer.Result::scope).toList())) {
      assertThat(spared)
          .as("%s in %s", proposal.rules().name(), full.scope().name())
          .filteredOn(result -> result.scope().equals(full.scope()))
          .map(result -> gist(result.found()))
          .containsExactly(gist(full.found()));
    }
    return spared.size();
  }

  private static List<Object> gist(Exploration found) {
    return List.of(
        found.states(),
        found.abilities(),
        found.findings().stream().map(Counterexample::finding).toList());
  }
}

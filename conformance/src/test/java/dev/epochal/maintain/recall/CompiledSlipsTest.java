package dev.epochal.maintain.recall;

import static dev.epochal.testing.Fixtures.SPEC;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules that are wrong must be just as wrong when they are compiled. */
@Tag("slow")
class CompiledSlipsTest {
  private static final long SEED = 1;

  @TempDir Path folder;

  @Test
  void aSlipGivesTheSameTracesCompiledAndInterpreted() {
    List<History> known =
        Counterexample.shortest(Pins.histories(SPEC)).values().stream()
            .map(each -> each.history(0))
            .toList();
    Map<History, Object> current =
        known.stream()
            .distinct()
            .collect(toMap(each -> each, each -> result(Fixtures.judge(RuleSet.CURRENT), each)));
    int compared = 0;

    for (Slip slip : Slips.drawn(SPEC.parsed(), SEED, false).subList(0, 12)) {
      Path file = folder.resolve("Slipped.tla");
      TextFile.write(file, slip.proposal("Slipped", SPEC));
      Judge compiled = new Judge(RuleSet.of(SPEC, List.of(file.toString())));
      Judge interpreted = new Judge(RuleSet.of(SPEC.interpreted(true), List.of(file.toString())));
      List<History> showingIt =
          known.stream()
              .filter(each -> !result(compiled, each).equals(current.get(each)))
              .limit(4)
              .toList();
      compared += showingIt.size();

      for (History history : Stream.concat(showingIt.stream(), known.stream().limit(3)).toList()) {
        assertThat(result(compiled, history))
            .as(slip.describe())
            .isEqualTo(result(interpreted, history));
      }
    }

    assertThat(compared).isGreaterThan(15);
  }

  /** The history's trace, or the error that the rules come to in it. */
  private static Object result(Judge judge, History history) {
    try {
      return judge.tryOut(history);
    } catch (BadInput | NoVerdict e) {
      return e.getMessage();
    }
  }
}

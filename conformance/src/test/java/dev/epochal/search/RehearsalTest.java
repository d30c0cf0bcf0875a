package dev.epochal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.history.Mode;
import dev.epochal.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RehearsalTest {
  @TempDir Path folder;

  @Test
  void theSameRulesTakeEveryStepAndOthersPartSomewhere() {
    SimulatedClient same = walker("current");
    SimulatedClient other = walker("step-down-clears-queue");
    List<Rehearsal.Made> made = rehearse(Cache.none(), 30);

    assertThat(made).hasSize(30).allMatch(each -> isTakenBy(same, each));
    assertThat(made)
        .anyMatch(each -> isTakenBy(other, each))
        .anyMatch(each -> !isTakenBy(other, each));
  }

  @Test
  void theCacheGivesWhatWasMadeAndALongerRunStartsWithAShorter() {
    List<Rehearsal.Made> few = rehearse(Cache.in(folder), 5);

    assertThat(folder.toFile().list()).hasSize(1);
    assertThat(rehearse(Cache.in(folder), 25))
        .startsWith(few.toArray(Rehearsal.Made[]::new))
        .doesNotHaveDuplicates();
  }

  private static List<Rehearsal.Made> rehearse(Cache cache, int count) {
    List<Rehearsal.Made> made = new ArrayList<>();
    new Rehearsal(cache, walker("current"), 1).forEach(count, 40, made::add);
    return made;
  }

  private static boolean isTakenBy(SimulatedClient walker, Rehearsal.Made made) {
    return made.steps().agreesWith(walker.engineFor(made.behaviour().habits()));
  }

  private static SimulatedClient walker(String rules) {
    return new SimulatedClient(Fixtures.judge(rules), SimulatedClient.carefulClient(Fixtures.SPEC, Mode.EPOCH), 2, 2);
  }
}

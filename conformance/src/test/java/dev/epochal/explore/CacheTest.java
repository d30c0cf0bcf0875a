package dev.epochal.explore;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.explore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.spec.RuleSet;
import dev.epochal.spec.Scope;
import dev.epochal.spec.Spec;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  private static final RuleSet RULES = RuleSet.current(SPEC);
  private static final Scope SCOPE = SPEC.scope("two-leaders");

  @TempDir Path folder;
  private Cache cache;
  private Exploration found;

  @BeforeEach
  void fill() {
    cache = Cache.in(folder);
    found = explore("current", SCOPE.name());
    cache.put(RULES, SCOPE, found);
  }

  @Test
  void keepsWhatTlcFoundButNoVerdictOnTheEngine() {
    assertThat(found.replayed()).isPositive();
    assertThat(cache.get(RULES, SCOPE)).contains(found.with(found.findings(), 0, null));
  }

  @Test
  void missesAfterAnyChangeToTheSpecTheScopeOrTheProposal() {
    Spec edited =
        SPEC.with(
            "Log.tla",
            SPEC.file("Log.tla").orElseThrow().replace("count % 2 = 1", "count % 2 # 0"));
    assertThat(cache.get(RuleSet.current(edited), SCOPE)).isEmpty();
    assertThat(cache.get(RULES, SCOPE.with("MaxOps", "1"))).isEmpty();
    assertThat(cache.get(Fixtures.judge("no-checkpoint-floor").rules(), SCOPE)).isEmpty();
  }

  @Test
  void ignoresADamagedEntry() throws IOException {
    String whole = Files.readString(entry());
    for (String damaged :
        List.of(
            "",
            whole.substring(0, whole.length() / 2),
            whole.replace("epoch-went-back", "epoch-went-bac_"))) {
      Files.writeString(entry(), damaged);
      assertThat(cache.get(RULES, SCOPE)).isEmpty();
    }
  }

  @Test
  void ignoresAnEntryFiledUnderAnotherKey() throws IOException {
    String whole = Files.readString(entry());
    Files.delete(entry());
    Scope other = SCOPE.with("MaxOps", "1");
    cache.put(RULES, other, found);
    Files.writeString(entry(), whole);
    assertThat(cache.get(RULES, other)).isEmpty();
  }

  @Test
  void readersSeeAWholeEntryWhileOthersWriteIt() {
    assertThat(
            IntStream.range(0, 40)
                .parallel()
                .mapToObj(
                    i -> {
                      cache.put(RULES, SCOPE, found);
                      return cache.get(RULES, SCOPE).map(Exploration::findings);
                    }))
        .containsOnly(Optional.of(found.findings()));
  }

  private Path entry() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.findFirst().orElseThrow();
    }
  }
}

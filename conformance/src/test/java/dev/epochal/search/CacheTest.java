package dev.epochal.search;

import static dev.epochal.testing.Fixtures.SPEC;
import static dev.epochal.testing.Fixtures.explore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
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
    cache.exploration(RULES, SCOPE).put(found);
  }

  @Test
  void keepsWhatTlcFoundButNoVerdictOnTheEngine() {
    Explorer explorer = new Explorer(cache, Explorer.Limits.QUICK, Progress.SILENT);
    Exploration fresh = explorer.explore(RULES, List.of(SCOPE), RuleSet.CURRENT).get(0).found();

    assertThat(fresh.replayed()).isPositive();
    assertThat(cache.exploration(RULES, SCOPE).get())
        .contains(fresh.with(fresh.rulesUsed(), fresh.findings(), 0, null));
  }

  @Test
  void missesAfterAnyChangeToTheSpecTheScopeOrTheProposal() {
    Spec edited =
        SPEC.with(
            "LogState.tla",
            SPEC.file("LogState.tla").orElseThrow().replace("count % 2 = 1", "count % 2 # 0"));
    assertThat(cache.exploration(RuleSet.current(edited), SCOPE).get()).isEmpty();
    assertThat(cache.exploration(RULES, SCOPE.with("MaxOps", 1)).get()).isEmpty();
    assertThat(cache.exploration(Fixtures.judge("no-checkpoint-floor").rules(), SCOPE).get())
        .isEmpty();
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
      assertThat(cache.exploration(RULES, SCOPE).get()).isEmpty();
    }
  }

  @Test
  void ignoresAnEntryFiledUnderAnotherKey() throws IOException {
    String whole = Files.readString(entry());
    Files.delete(entry());
    Scope other = SCOPE.with("MaxOps", 1);
    cache.exploration(RULES, other).put(found);
    Files.writeString(entry(), whole);
    assertThat(cache.exploration(RULES, other).get()).isEmpty();
  }

  @Test
  void aReaderKeepsItsWholeEntryWhileAnotherRunReplacesIt() throws IOException {
    byte[] whole = Files.readAllBytes(entry());
    Exploration other = found.with(found.rulesUsed(), List.of(), 0, null);

    try (InputStream reader = Files.newInputStream(entry())) {
      Cache.in(folder).exploration(RULES, SCOPE).put(other);
      assertThat(reader.readAllBytes()).isEqualTo(whole);
    }
    assertThat(cache.exploration(RULES, SCOPE).get()).contains(other);
  }

  private Path entry() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.findFirst().orElseThrow();
    }
  }
}

package dev.epochal.export;

import static dev.epochal.driver.Drivers.BUG;
import static dev.epochal.driver.Drivers.JUDGE;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.driver.Drivers;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import dev.epochal.support.Words;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TlcExportTest {
  private static final int SAFETY_VIOLATION = 12;

  /** The restart scope, cut down to what TLC checks in moments without the harness. */
  private static final Scope SMALL =
      Spec.shipped().scope("restart").with("MaxOps", 1).with("MaxEpoch", 2);

  @TempDir Path folder;

  @Test
  void stockTlcPassesTheCurrentRules() throws Exception {
    TlcExport.write(JUDGE.rules(), SMALL, folder);
    assertThat(tlc(0)).contains("No error has been found");
  }

  @Test
  void stockTlcFindsATicketsBug() throws Exception {
    TlcExport.write(RuleSet.of(Spec.shipped(), List.of(BUG)), SMALL, folder);
    assertThat(tlc(SAFETY_VIOLATION)).containsPattern("Invariant Keeps\\w+ is violated");
  }

  @Test
  void everyPromiseIsChecked() {
    String config = TlcExport.files(JUDGE.rules(), Spec.shipped().scope("liveness")).get("Run.cfg");
    assertThat(Words.kebab(config))
        .contains(
            JUDGE.catalog().promises().keySet().stream().map(name -> "keeps-" + name).toList());
  }

  @Test
  void withNoScopeEachGetsAFolder() {
    Drivers.Ran ran = Drivers.epochal("export", "--tlc", folder.toString(), "--proposal", BUG);
    assertThat(ran.out().lines()).hasSameSizeAs(Spec.shipped().scopes());
    assertThat(folder.resolve("window/Run.cfg")).content().contains("<- Proposed", "INVARIANTS");
    assertThat(folder.resolve("wild-set/Run.cfg")).content().doesNotContain("INVARIANTS");
  }

  @Test
  void aKnownHoleIsAnnouncedBeforeTlcStopsAtIt() throws Exception {
    Drivers.Ran ran = Drivers.epochal("export", "--tlc", folder.toString(), "--scope", "legacy");

    assertThat(ran.err()).contains("known hole in legacy", "KeepsQueue");
    assertThat(folder.resolve("Run.cfg")).content().contains("known hole in legacy");
    assertThat(tlc(SAFETY_VIOLATION)).contains("Invariant KeepsQueue is violated");
    assertThat(TlcExport.knownHoles(Spec.shipped(), SMALL)).isEmpty();
  }

  @Test
  void onlyAnEarlierExportIsReplaced() throws IOException {
    TlcExport.write(JUDGE.rules(), SMALL, folder);
    TlcExport.write(JUDGE.rules(), SMALL, folder);
    Files.delete(folder.resolve("Run.cfg"));
    assertThatThrownBy(() -> TlcExport.write(JUDGE.rules(), SMALL, folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("already exists");
  }

  private String tlc(int status) throws Exception {
    try (Stream<Path> files = Files.list(folder)) {
      Fixtures.Ran ran =
          Fixtures.stockTlc(
              files.collect(toMap(file -> file.getFileName().toString(), TextFile::read)));
      assertThat(ran.exit()).as(ran.out()).isEqualTo(status);
      return ran.out();
    }
  }
}

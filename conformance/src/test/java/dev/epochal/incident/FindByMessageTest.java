package dev.epochal.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.cli.Epochal;
import dev.epochal.incident.verbose.GuardMessage;
import dev.epochal.testing.Fixtures.Ran;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindByMessageTest {
  private static final String PANIC =
      "{\"msg\":\"API violation: Table \\\"orders\\\" was published with CREATE\n   at epoch 744\"}";

  @TempDir Path folder;

  @Test
  void eachMessageLeadsToItsOwnGuard() {
    FailureMessages.BY_GUARD.forEach(
        (guard, message) ->
            assertThat(GuardMessage.in(message).orElseThrow().decision().guard()).isEqualTo(guard));
  }

  @Test
  void everyGuardHasItsMessageOrAReasonWhyThereIsNone() {
    List<String> covered = new ArrayList<>(FailureMessages.BY_GUARD.keySet());
    covered.addAll(FailureMessages.SILENT.keySet());

    assertThat(Logs.JUDGE.rules().guards()).containsExactlyInAnyOrderElementsOf(covered);
  }

  @Test
  void ofSeveralMessagesTheFirstIsTheCause() {
    String pasted =
        FailureMessages.BY_GUARD.get("dropped-and-recreated")
            + "\n"
            + FailureMessages.BY_GUARD.get("checkpoint-failed");

    assertThat(GuardMessage.in(pasted).orElseThrow().decision().guard())
        .isEqualTo("dropped-and-recreated");
  }

  @Test
  @Tag("slow")
  void aDumpNarrowsTheCausesAsAStateDoes() {
    String dump =
        "Queued shared metadata operations for table \"orders\" (3 total, 1 parked): CREATE@744"
            + " parked no_stable_metadata; UPDATE@744; REMOVE@800\nShared metadata queue"
            + " (excl. parked): creates=0, removes=1, unpublished=0, updates=1; stable schema"
            + " epoch=%d, last checkpoint schema epoch=0, step-down schema epoch=0, leader";

    assertThat(find("--guard", PANIC + "\n" + dump.formatted(744)).out())
        .startsWith("FOUND: ")
        .contains("in that state", "no-checkpoint-inside-lifetime");
    assertThat(find("--guard", PANIC, "--state", dump.formatted(700)).verdict())
        .startsWith("NOT FOUND");
  }

  @Test
  @Tag("slow")
  @Tag("long")
  void whatIsKnownOfTheNodeNarrowsTheCauses() {
    String entries = "'queue':{'orders':[{'kind':'create','epoch':744,'inWindow':%s},{}]}";

    Ran any = find("--guard", PANIC);
    Ran window = find("--guard", PANIC, "--state", state(813, entries.formatted(true)));
    Ran follower = find("--guard", PANIC, "--state", state(744, entries.formatted(false)));
    Ran uncovered = find("--guard", PANIC, "--state", state(700, entries.formatted(false)));

    assertThat(any.out()).contains("to unbuilt-table-owed", "no-checkpoint-inside-lifetime");
    assertThat(follower.out())
        .contains("no-checkpoint-inside-lifetime")
        .doesNotContain("inside-window-lifetime");
    assertThat(window.out()).doesNotContain("no-checkpoint-inside-lifetime");
    assertThat(uncovered.verdict()).startsWith("NOT FOUND");
  }

  @Test
  void aSlipIsAnErrorAndNotAnEmptySearch() {
    assertThat(find("--guard", "disk is full").err()).contains("no guard is known by that");
    assertThat(find("--guard", PANIC, "--state", "{\"colour\":1}").err()).contains("no field");
    assertThat(find("--guard", PANIC, "--state", "leader").err()).contains("--state:1");
    assertThat(find("--guard", PANIC, "--state", state(1, "'queue':{'t':[],'u':[]}")).err())
        .contains("one table at most");
    assertThat(find("--promise", "rows", "--state", "{}").err()).contains("goes with --guard");
  }

  private static String state(int stableEpoch, String more) {
    return ("{'role':'leader','stableEpoch':" + stableEpoch + "," + more + "}").replace('\'', '"');
  }

  private Ran find(String... options) {
    List<String> words = new ArrayList<>(List.of("find", "--out", folder.toString()));
    words.addAll(List.of("--scope", "failover,window"));
    words.addAll(List.of(options));
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Epochal.run(new PrintWriter(out), new PrintWriter(err), words.toArray(String[]::new));
    return new Ran(exit, out.toString(), err.toString());
  }
}

package dev.epochal.verify.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.cli.Epochal;
import dev.epochal.engines.Judge;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Cache;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.NoVerdict;
import dev.epochal.testing.Fixtures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
@Tag("long")
class DistributedTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Spec SPEC = Spec.shipped();
  private static final Judge JUDGE = new Judge(RuleSet.current(SPEC));
  private static final Scope SMALL = Fixtures.smallScope().with("Lapses", List.of());

  @Test
  void twoWorkersFindTheStatesOfALocalRun() throws Exception {
    Report report = withTwoWorkers(JUDGE);
    long local =
        new Explorer(Cache.none(), Explorer.Limits.QUICK, Progress.SILENT)
            .cachedOrSearch(JUDGE.rules(), SMALL, null)
            .found()
            .states();

    assertThat(report.status()).isEqualTo(Status.NOTHING_NEW);
    assertThat(report.verdict()).contains("Not checked in this mode: liveness, conformance");
    assertThat(section(report, "scopes").rows())
        .containsExactly(List.of("small", SMALL.bounds(), local, 2L));
  }

  @Test
  void aPlantedRefusalOfTheCarefulClientIsFound() throws Exception {
    Report report = withTwoWorkers(new Judge(RuleSet.of(SPEC, List.of("boundary-refuses-all"))));

    assertThat(report.status()).isEqualTo(Status.FOUND);
    List<Trace.Event> events = section(report, "new").stories().get(0).trace().events();
    assertThat(events).allMatch(event -> event.breaches().isEmpty());
    assertThat(events.get(events.size() - 1).observed().result()).startsWith("EINVAL");
  }

  @Test
  void aPortInUseLeavesNoVerdict() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
      DistributedCheck server =
          new DistributedCheck(JUDGE, SMALL, LOOPBACK, taken.getLocalPort(), 1, "300m");

      assertThatThrownBy(() -> server.serve(line -> {}))
          .isInstanceOf(NoVerdict.class)
          .hasMessageContaining("in use");
    }
  }

  @Test
  void aScopeWithNoPromiseIsRefused() {
    StringWriter said = new StringWriter();
    PrintWriter out = new PrintWriter(said);

    assertThat(Epochal.run(out, out, "serve", "--scope", "wild-set")).isEqualTo(2);
    assertThat(said.toString()).contains("conformance alone");
  }

  private static Report withTwoWorkers(Judge judge) throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
      port = free.getLocalPort();
    }
    PrintWriter said = new PrintWriter(new StringWriter());
    Callable<Integer> worker =
        () ->
            Epochal.run(
                said, said, "work", "--port", "" + port, "--threads", "1", "--heap", "300m");
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      List<Future<Integer>> workers =
          Collections.nCopies(2, worker).stream().map(pool::submit).toList();
      Report report =
          new DistributedCheck(judge, SMALL, LOOPBACK, port, 2, "300m").serve(line -> {});
      // A search that stops early may be over before a worker has reported for it.
      if (report.status() == Status.NOTHING_NEW) {
        for (Future<Integer> each : workers) {
          assertThat(each.get()).isZero();
        }
      }
      return report;
    } finally {
      pool.shutdownNow();
    }
  }

  private static Section section(Report report, String id) {
    return report.sections().stream()
        .filter(section -> section.id().equals(id))
        .findFirst()
        .orElseThrow();
  }
}

package dev.epochal.verify.distributed;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Judgement;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import dev.epochal.verify.distributed.DistributedProcess.Answer;
import dev.epochal.verify.distributed.DistributedProcess.Job;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks one scope's safety promises for the careful client, in several worker processes.
 *
 * @param workers how many workers must join before the search starts
 */
public record DistributedCheck(
    Judge judge, Scope scope, InetAddress listen, int port, int workers, String heap) {
  private static final String LIVENESS = "liveness";
  private static final String NOT_CHECKED =
      "Not checked in this mode: liveness, conformance, and what breaks after a lapse.";

  /**
   * Explores states for a server, which sends the spec, until it has finished or has gone away.
   *
   * @param listen this machine's address, to which the server connects
   */
  public static void work(
      InetAddress server,
      int port,
      InetAddress listen,
      int threads,
      String heap,
      Consumer<String> progress) {
    Job job = new Job(null, server.getHostAddress(), port, listen.getHostAddress(), threads);
    DistributedProcess.run(job, Map.of(), heap, progress);
  }

  public Report serve(Consumer<String> progress) {
    if (scope.isWild()) {
      throw new BadInput(
          "scope " + scope.name() + " serves conformance alone, which this mode does not check");
    }
    RuleSet rules = judge.rules();
    rules.requireParses(scope.module());
    Optional<Pins> pins = Pins.of(rules.spec(), scope);
    // TLC stops at the first violation, so a promise with a known finding would hide all others.
    List<String> knownToBreak = pins.map(Pins::brokenForTheCarefulClient).orElse(List.of());
    List<String> checked =
        judge.catalog().promises().keySet().stream()
            .filter(promise -> !promise.equals(LIVENESS) && !knownToBreak.contains(promise))
            .toList();
    List<String> invariants = checked.stream().map(Catalog::invariant).toList();
    Scope withInvariants = scope.with(scope.config().withSection("INVARIANTS", invariants));
    Job job = new Job(scope, listen.getHostAddress(), port, listen.getHostAddress(), workers);
    Answer answer = DistributedProcess.run(job, rules.files(withInvariants), heap, progress);
    return report(answer, checked, pins.filter(unused -> rules.isCurrent()).map(Pins::states));
  }

  private Report report(Answer answer, List<String> checked, Optional<Long> pinned) {
    List<Counterexample> broken = answer.stopped() ? findings(answer.calls(), checked) : List.of();
    long threads = answer.shares().stream().filter(share -> share > 0).count();
    List<Section> sections =
        List.of(
            Section.of("promises", "Promises, for " + scope.mode().client())
                .notes(List.of(NOT_CHECKED))
                .table(
                    List.of("promise", "verdict"),
                    judge.catalog().promises().keySet().stream()
                        .map(promise -> Section.row(promise, verdict(promise, checked, broken)))),
            Section.ofFailures("new", "New findings")
                .stories(broken.stream().map(found -> Story.of(found, judge))),
            Section.of("scopes", "Explored")
                .notes(List.of(Verification.BOUNDED))
                .table(
                    List.of("scope", "bounds", "states", "threads that took part"),
                    Stream.of(
                        Section.row(scope.name(), scope.bounds(), answer.states(), threads))));
    String states = Words.count(answer.states(), "state");
    List<String> problems = new ArrayList<>();
    if (answer.stopped()) {
      problems.add(Words.count(broken.size(), "new finding") + ", at which TLC stopped");
    } else if (pinned.isPresent() && pinned.get() != answer.states()) {
      problems.add(states + ", but " + Words.number(pinned.get()) + " are pinned");
    }
    String summary = "no new finding in " + states + ". " + NOT_CHECKED;
    return Verification.passedUnless(problems, "serve", judge.rules().under(), summary, sections);
  }

  private static Judgement verdict(
      String promise, List<String> checked, List<Counterexample> broken) {
    if (!checked.contains(promise)) {
      return Judgement.open(
          promise.equals(LIVENESS) ? "not checked" : "not checked: known to break in this scope");
    } else if (broken.stream().anyMatch(found -> found.finding().promise().equals(promise))) {
      return Judgement.BROKEN;
    }
    return broken.isEmpty() ? Judgement.HOLDS : Judgement.open("not checked to the end");
  }

  /**
   * Replays the trace at which TLC stopped, to see which promises it breaks. If it breaks none, a
   * worker failed to evaluate a step, which TLC's server reports with the same kind of trace.
   */
  private List<Counterexample> findings(List<String> calls, List<String> checked) {
    List<Move> moves = calls.stream().map(CallSyntax::parse).toList();
    List<Trace.Event> events = judge.trace(new History(moves, scope.mode())).events();
    List<Counterexample> found =
        events.stream()
            .skip(Math.max(0, calls.size() - 1))
            .flatMap(last -> Finding.allOf(Finding.CAREFUL, last))
            .filter(finding -> checked.contains(finding.promise()))
            .distinct()
            .map(finding -> Counterexample.of(scope.name(), scope.mode(), finding, moves, -1))
            .toList();
    if (found.isEmpty()) {
      throw new NoVerdict(
          "a worker could not evaluate a step; epochal check gives the place. It came after: "
              + String.join("; ", calls));
    }
    return found;
  }
}

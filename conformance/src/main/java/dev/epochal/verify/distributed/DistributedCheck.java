package dev.epochal.verify.distributed;

import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Catalog;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Judgement;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import dev.epochal.search.Pins;
import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks one scope's safety promises for the careful client, with the states shared among workers.
 *
 * @param workers how many must have joined before it starts
 */
public record DistributedCheck(
    Judge judge, Scope scope, InetAddress listen, int port, int workers, String heap) {
  private static final String LIVENESS = "liveness";
  private static final String NOT_CHECKED =
      "Not checked in this mode: liveness, conformance, and what breaks after a lapse.";

  public Report serve(Consumer<String> progress) {
    if (scope.isWild()) {
      throw new BadInput(
          "scope " + scope.name() + " serves conformance alone, which this mode does not check");
    }
    RuleSet rules = judge.rules();
    rules.requireParses(scope.module());
    Optional<Pins> pins = Pins.of(rules.spec(), scope);
    // TLC stops at the first violation, so a promise with a known finding would hide all others.
    Set<String> knownToBreak =
        pins.stream()
            .flatMap(pinned -> pinned.brokenForTheCarefulClient().stream())
            .collect(Collectors.toSet());
    List<String> checked =
        judge.catalog().promises().keySet().stream()
            .filter(promise -> !promise.equals(LIVENESS) && !knownToBreak.contains(promise))
            .toList();
    List<String> invariants = checked.stream().map(Catalog::invariant).toList();
    Peer.Answer answer =
        Peer.run(
            new Peer.Job(scope, listen.getHostAddress(), port, listen.getHostAddress(), workers),
            rules.files(scope.with(scope.config().withSection("INVARIANTS", invariants))),
            heap,
            progress);
    return report(answer, checked, pins.filter(unused -> rules.isCurrent()).map(Pins::states));
  }

  private Report report(Peer.Answer answer, List<String> checked, Optional<Long> pinned) {
    List<Counterexample> broken = answer.stopped() ? findings(answer.calls(), checked) : List.of();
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
                        Section.row(
                            scope.name(),
                            scope.bounds(),
                            answer.states(),
                            answer.shares().stream().filter(share -> share > 0).count()))));
    String under = judge.rules().under() + ": ";
    String states = Words.count(answer.states(), "state");
    String problem =
        answer.stopped()
            ? Words.count(broken.size(), "new finding") + ", at which TLC stopped"
            : pinned
                .filter(count -> count != answer.states())
                .map(count -> states + ", but " + Words.number(count) + " are pinned")
                .orElse("");
    return problem.isEmpty()
        ? new Report(
            "serve",
            Status.NOTHING_NEW,
            "PASSED" + under + "no new finding in " + states + ". " + NOT_CHECKED,
            sections)
        : new Report("serve", Status.FOUND, "FAILED" + under + problem + ".", sections);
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

  /** TLC's server gives the same kind of trace for an error of evaluation, so it is run again. */
  private List<Counterexample> findings(List<String> calls, List<String> checked) {
    List<Trace.Event> events =
        judge
            .trace(new History(calls.stream().map(CallSyntax::parse).toList(), scope.mode()))
            .events();
    List<Counterexample> found =
        events.stream()
            .skip(Math.max(0, calls.size() - 1))
            .flatMap(
                last ->
                    last.flaws().stream()
                        .filter(flaw -> checked.contains(flaw.promise()))
                        .map(flaw -> Finding.of(Finding.CAREFUL, flaw, last)))
            .distinct()
            .map(
                finding ->
                    new Counterexample(scope.name(), scope.mode(), finding, List.of(calls), -1))
            .toList();
    if (found.isEmpty()) {
      throw new NoVerdict(
          "a worker could not evaluate a step; epochal check gives the place. It came after: "
              + String.join("; ", calls));
    }
    return found;
  }
}

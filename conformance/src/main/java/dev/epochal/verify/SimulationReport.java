package dev.epochal.verify;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Comparison;
import dev.epochal.search.Counterexample;
import dev.epochal.support.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of {@code verify --simulate}. */
record SimulationReport(Judge judge, List<Simulation> clients, Bounds bounds, boolean hasAnEngine) {
  private static final String SAMPLED =
      "A simulation samples behaviours: it is no proof, and the only stall that it sees is a calm client with no call left.";

  Report report() {
    Comparison withCurrent = Comparison.withCurrentRules(judge);
    Map<Boolean, List<Counterexample>> byPinned =
        clients.stream()
            .flatMap(client -> client.found.stream())
            .collect(Collectors.partitioningBy(withCurrent::isPinned));
    Collection<Counterexample> fresh =
        Counterexample.shortest(byPinned.getOrDefault(false, List.of()).stream()).values();
    List<Story> mismatch =
        clients.stream()
            .flatMap(
                client ->
                    Stream.ofNullable(client.mismatch)
                        .map(found -> ConformanceCheck.story(client.scope, found, judge)))
            .limit(1)
            .toList();
    String problems =
        Stream.of(
                fresh.isEmpty() ? "" : Words.count(fresh.size(), "new finding"),
                mismatch.isEmpty() ? "" : "the engine and the spec disagree")
            .filter(problem -> !problem.isEmpty())
            .collect(joining("; "));
    List<Section> sections =
        List.of(
            Section.ofFailures("new", "New findings")
                .stories(fresh.stream().map(found -> Story.of(found, judge))),
            Section.ofFailures("mismatches", "Mismatches").stories(mismatch.stream()),
            known(byPinned.getOrDefault(true, List.of())),
            calls(),
            simulated());
    String run = judge.rules().under() + " with seed " + bounds.seed() + ": ";
    return problems.isEmpty()
        ? unlessUnchecked(
            new Report("verify", Status.NOTHING_NEW, "PASSED" + run + summary(), sections))
        : new Report("verify", Status.FOUND, "FAILED" + run + problems + ".", sections);
  }

  private String summary() {
    return "no new finding in %s; %s."
        .formatted(
            Words.count(clients.stream().mapToLong(Simulation::callCount).sum(), "call"),
            hasAnEngine
                ? "the engine agrees with the spec on each"
                : "no engine was compared, since " + judge.rules().name() + " has no Java twin");
  }

  /** A pass says nothing of work that was never done, or of a rule that was never evaluated. */
  private Report unlessUnchecked(Report passed) {
    Set<String> taken =
        clients.stream().flatMap(client -> client.exercised().stream()).collect(toSet());
    Untested untested = new Untested(judge, taken);
    Report cautioned = passed.cautioning(untested.notes());
    return Stream.concat(
            clients.stream().flatMap(client -> lostWork(client).stream()),
            Verification.unusedRules(judge.rules(), taken).stream()
                .map(rule -> "no behaviour evaluated " + rule))
        .findFirst()
        .or(untested::sizeInDoubt)
        .map(why -> cautioned.withNoVerdict(judge.rules().under() + ": " + why))
        .orElse(cautioned);
  }

  private static Optional<String> lostWork(Simulation client) {
    Mode mode = client.scope.mode();
    return client
        .lostWork()
        .map(call -> "no %s of %s succeeded %s".formatted(call, mode.client(), mode.where()));
  }

  private static Section known(List<Counterexample> known) {
    return Section.of("known", "Known findings that came up")
        .table(
            List.of("mode", "client", "finding"),
            Counterexample.shortest(known.stream()).values().stream()
                .map(
                    found ->
                        Section.row(found.mode().word(), found.client(), found.finding().what())));
  }

  private Section calls() {
    SortedMap<String, Long> all = new TreeMap<>();
    clients.forEach(
        client -> client.calls.forEach((call, count) -> all.merge(call, count, Long::sum)));
    return Section.of("calls", "Calls")
        .table(
            List.of("call", "made"),
            all.entrySet().stream().map(op -> Section.row(op.getKey(), op.getValue())));
  }

  private Section simulated() {
    String sizes =
        "Up to %s, %s and %s in a behaviour, and mostly fewer nodes and names."
            .formatted(
                Words.count(bounds.nodes(), "node"),
                Words.count(bounds.tables(), "name"),
                Words.count(bounds.length(), "call"));
    return Section.of("simulated", "Simulated")
        .notes(List.of(SAMPLED, sizes))
        .table(
            List.of("client", "behaviours", "of full length", "calls"),
            clients.stream()
                .map(
                    client ->
                        Section.row(
                            client.scope.name(),
                            bounds.behaviours(),
                            client.walksOfFullLength,
                            client.callCount())));
  }
}

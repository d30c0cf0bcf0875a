package dev.epochal.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.History;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Scope;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a set of explorations says about an engine, and about how much of the spec they exercised.
 */
public final class ConformanceCheck {
  /** Guards that no call sequence can fire, one a line; the docs give the argument for each. */
  private static final String UNREACHABLE = "pins/unreachable-guards.txt";

  private final Judge judge;
  private final List<Explorer.Result> results;
  private final SortedMap<String, Long> fired = new TreeMap<>();
  private final Set<String> unreachable;
  private final List<String> unexercised = new ArrayList<>();

  /** If {@code wholeTier}, every guard must have fired. */
  public ConformanceCheck(Judge judge, List<Explorer.Result> results, boolean wholeTier) {
    this.judge = judge;
    this.results = results;
    judge.rules().guards().forEach(guard -> fired.put(guard, 0L));
    results.forEach(
        result ->
            result
                .found()
                .guards()
                .forEach((guard, count) -> fired.merge(guard, count, Long::sum)));
    unreachable =
        judge
            .rules()
            .spec()
            .file(UNREACHABLE)
            .orElse("")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .collect(Collectors.toSet());
    if (wholeTier && judge.rules().isCurrent()) {
      fired.forEach(
          (guard, count) -> {
            if ((count == 0) != unreachable.contains(guard)) {
              unexercised.add(
                  "guard "
                      + guard
                      + (count == 0
                          ? " never fired"
                          : " fired, though it is listed as unreachable"));
            }
          });
    }
  }

  public List<String> problems() {
    List<String> problems = new ArrayList<>(unexercised);
    mismatched()
        .findFirst()
        .ifPresent(
            first ->
                problems.add(
                    0,
                    "the engine and the spec disagree in "
                        + Words.count(mismatched().count(), "scope")));
    return problems;
  }

  public String summary() {
    long all = sum(results.stream().filter(result -> !result.cached()), Exploration::replayed);
    long cached = sum(results.stream().filter(Explorer.Result::cached), Exploration::replayed);
    return "the engine agrees with the spec on "
        + Stream.of(
                all > 0 ? Words.count(all, "transition") : "",
                cached > 0 ? Words.count(cached, "cached distinct step") : "")
            .filter(part -> !part.isEmpty())
            .collect(joining(" and "));
  }

  public List<Section> sections() {
    Stream<List<Object>> rows =
        results.stream()
            .map(
                result ->
                    counts(
                        result.scope().name() + (result.cached() ? " (cached steps)" : ""),
                        List.of(result)));
    return List.of(
        Section.ofFailures("mismatches", "Mismatches")
            .stories(
                mismatched()
                    .limit(1)
                    .map(
                        result ->
                            story(
                                result.scope(), requireNonNull(result.found().mismatch()), judge))),
        Section.of("conformance", "Conformance")
            .table(
                List.of("scope", "transitions", "replayed", "state-changing", "distinct steps"),
                Stream.concat(rows, Stream.of(counts("all", results)))),
        Section.of("guards", "Guards")
            .table(
                List.of("guard", "fired", "note"),
                fired.entrySet().stream()
                    .map(
                        guard ->
                            Section.row(
                                guard.getKey(),
                                guard.getValue(),
                                unreachable.contains(guard.getKey()) ? "unreachable" : ""))));
  }

  /**
   * A mismatch as a history for the report. Its saved scenario expects what the spec does, so
   * running that shows the mismatch again.
   */
  public static Story story(Scope scope, Mismatch mismatch, Judge judge) {
    List<String> explanation = new ArrayList<>();
    explanation.add(
        "Mismatch in scope "
            + scope.name()
            + ", at the last call: "
            + mismatch.calls().get(mismatch.calls().size() - 1));
    explanation.addAll(Mismatch.describe(mismatch.differences()));
    History history =
        new History(mismatch.calls().stream().map(CallSyntax::parse).toList(), scope.mode());
    Trace trace = judge.trace(history);
    return Story.of(
        judge.rules().name() + ".mismatch",
        explanation,
        scope.isWild() ? trace.unjudged() : trace,
        judge.rules());
  }

  private Stream<Explorer.Result> mismatched() {
    return results.stream()
        .filter(result -> result.found().mismatch() != null)
        .sorted(
            Comparator.comparing(
                result -> requireNonNull(result.found().mismatch()).calls().size()));
  }

  private static List<Object> counts(String name, List<Explorer.Result> some) {
    return Section.row(
        name,
        sum(some.stream(), Exploration::transitions),
        sum(some.stream(), Exploration::replayed),
        sum(some.stream(), Exploration::changing),
        sum(some.stream(), Exploration::distinctSteps));
  }

  private static long sum(Stream<Explorer.Result> some, ToLongFunction<Exploration> count) {
    return some.map(Explorer.Result::found).mapToLong(count).sum();
  }
}

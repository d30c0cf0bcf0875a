package dev.epochal.verify;

import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.model.Catalog;
import dev.epochal.model.Rule;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.model.Unbounded;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Explorer;
import dev.epochal.support.BadInput;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The reports of check, conform and verify. */
public record Verification(Explorer explorer, Judge judge, List<Scope> scopes, boolean wholeTier) {
  public static final String BOUNDED =
      "A bounded check is not a proof: nothing is claimed beyond these bounds, nor about WiredTiger itself.";

  private static final String PARTLY_BOUNDED =
      "An unbounded scope bounds only nodes, names and what is outstanding. Nothing is claimed beyond these bounds, nor about WiredTiger itself: a bounded check is not a proof.";

  /** Model-checks, for a client that never keeps the given obligations. */
  public Report check(List<String> without) {
    Unbounded unbounded = Unbounded.among(scopes, judge.rules());
    List<Explorer.Result> results =
        explorer.explore(
            judge.rules(),
            unbounded.usable().stream().map(scope -> scope.without(without)).toList(),
            null);
    PromiseCheck promises = new PromiseCheck(judge, results, without.isEmpty());
    return unlessUnchecked(
        report(
            "check",
            promises.problems(),
            List.of(promises.summary()),
            promises.sections(),
            results,
            unbounded),
        results);
  }

  /** Replays every transition, or just the distinct steps of the scopes that are cached. */
  public Report conform() {
    RuleSet rules = judge.rules();
    if (JavaEngine.twinOf(rules.name()).isEmpty()) {
      throw new BadInput(
          rules.name()
              + " has no Java twin, so there is no engine to compare. check and review need none.");
    }
    Unbounded unbounded = Unbounded.among(scopes, rules);
    List<Explorer.Result> results =
        Explorer.inParallel(rules, unbounded.usable(), scope -> explorer.conform(judge, scope));
    ConformanceCheck engine = new ConformanceCheck(judge, results, wholeTier);
    return report(
        "conform",
        engine.problems(),
        List.of(engine.summary()),
        engine.sections(),
        results,
        unbounded);
  }

  /** Checks the promises and replays every transition on the Java engine, in one search. */
  public Report verify() {
    Unbounded unbounded = Unbounded.among(scopes, judge.rules());
    String twin = JavaEngine.twinOf(judge.rules().name()).isPresent() ? judge.rules().name() : null;
    List<Explorer.Result> results = explorer.explore(judge.rules(), unbounded.usable(), twin);
    PromiseCheck promises = new PromiseCheck(judge, results, true);
    List<String> problems = promises.problems();
    List<String> summaries = List.of(promises.summary());
    List<Section> sections = promises.sections();
    if (twin == null) {
      List<String> skipped =
          List.of("no engine was compared, since " + judge.rules().name() + " has no Java twin");
      problems = problems.isEmpty() ? problems : join(problems, skipped);
      summaries = join(summaries, skipped);
    } else {
      ConformanceCheck engine = new ConformanceCheck(judge, results, wholeTier);
      problems = join(problems, engine.problems());
      summaries = join(summaries, List.of(engine.summary()));
      sections = join(sections, engine.sections());
    }
    return unlessUnchecked(
        report("verify", problems, summaries, sections, results, unbounded), results);
  }

  /**
   * The section that lists the scopes and their bounds, so that nobody takes the verdict to cover
   * more.
   */
  public static Section explored(List<Explorer.Result> results) {
    String resumed =
        results.stream()
            .filter(result -> result.origin() == Explorer.Origin.RESUMED)
            .map(result -> result.scope().name())
            .collect(Collectors.joining(", "));
    String kept =
        "Kept from an earlier run of this same program and spec (--no-cache runs them again): "
            + resumed
            + ".";
    String limits =
        results.stream().anyMatch(result -> result.scope().isUnbounded())
            ? PARTLY_BOUNDED
            : BOUNDED;
    return Section.of("scopes", "Explored")
        .notes(resumed.isEmpty() ? List.of(limits) : List.of(limits, kept))
        .table(
            List.of("scope", "bounds", "lapses", "states", "depth", "time"),
            results.stream()
                .map(
                    result ->
                        Section.row(
                            result.scope().name(),
                            result.scope().bounds(),
                            result.scope().lapses().size(),
                            result.found().states(),
                            result.found().depth(),
                            Duration.ofMillis(result.found().millis()))));
  }

  /** The wild client follows no procedure, so its scopes say nothing of one. */
  public static Optional<String> unusedProcedure(RuleSet rules, List<Explorer.Result> results) {
    return rules
        .procedure()
        .filter(own -> results.stream().allMatch(result -> result.scope().isWild()))
        .map(own -> "none of these scopes has a client that follows " + own.name());
  }

  /**
   * The redefined rules that no scope evaluated. A rule with no parameters is left out, since TLC
   * always evaluates it.
   */
  public static List<String> unusedRules(RuleSet rules, List<Explorer.Result> results) {
    return unusedRules(
        rules,
        results.stream()
            .flatMap(result -> result.found().rulesUsed().stream())
            .collect(Collectors.toSet()));
  }

  /** The redefined rules that have parameters, and are not among these. */
  public static List<String> unusedRules(RuleSet rules, Set<String> used) {
    return rules.redefinedRules().stream()
        .filter(rule -> !rule.parameters().isEmpty() && !used.contains(rule.name()))
        .map(Rule::name)
        .toList();
  }

  /**
   * Turns a pass into NO VERDICT if the client got no work done, or if a rule tests a size that no
   * scope reached.
   */
  private Report unlessUnchecked(Report report, List<Explorer.Result> results) {
    RuleSet rules = judge.rules();
    if (report.status() != Status.NOTHING_NEW) {
      return report;
    }
    Untested untested = new Untested(judge, Untested.takenIn(results));
    Report cautioned = report.cautioning(untested.notes());
    return untested
        .sizeInDoubt()
        .or(() -> unusedProcedure(rules, results))
        .or(
            () ->
                rules.isCurrent()
                    ? Optional.empty()
                    : LostWork.fromTheUsual(explorer, RuleSet.current(rules.spec()), results)
                        .essential())
        .map(why -> cautioned.withNoVerdict(rules.under() + ": " + why))
        .orElse(cautioned);
  }

  private Report report(
      String command,
      List<String> problems,
      List<String> summaries,
      List<Section> sections,
      List<Explorer.Result> results,
      Unbounded unbounded) {
    List<String> lacking = lacking();
    List<Section> all =
        join(
            sections,
            List.of(
                Section.of("bounded", "Within bounds only")
                    .notes(unbounded.caveat().stream().toList()),
                explored(results),
                Section.of("lacking", "Checks that this spec lacks").notes(lacking)));
    String under = judge.rules().under();
    List<String> unused = unusedRules(judge.rules(), results);
    if (!problems.isEmpty()) {
      return new Report(
          command, Status.FOUND, "FAILED" + under + ": " + String.join("; ", problems) + ".", all);
    } else if (!unused.isEmpty()) {
      return new Report(
          command,
          Status.NO_VERDICT,
          "NO VERDICT" + under + ": no scope evaluated " + String.join(", ", unused) + ".",
          all);
    }
    return new Report(
        command,
        Status.NOTHING_NEW,
        "PASSED"
            + under
            + ": "
            + summaries.stream()
                .collect(
                    Collectors.reducing(
                        (first, next) -> first + ". " + StringUtils.capitalize(next)))
                .orElse("")
            + (lacking.isEmpty() ? "." : ". It lacks checks that the shipped spec has."),
        all);
  }

  /**
   * An edited spec passes by its own checks, so the report names each shipped check that it lacks.
   */
  private List<String> lacking() {
    Spec spec = judge.rules().spec();
    if (spec.folder().isEmpty()) {
      return List.of();
    }
    Catalog shipped = Catalog.of(RuleSet.current(Spec.shipped()).evaluator());
    return Stream.of(
            missing("Promises", shipped.promises().keySet(), judge.catalog().promises().keySet()),
            missing("Kinds of flaw", shipped.flaws().keySet(), judge.catalog().flaws().keySet()),
            missing(
                "Scopes",
                Spec.shipped().scopes().stream().map(Scope::name).toList(),
                spec.scopes().stream().map(Scope::name).toList()))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> missing(
      String what, Collection<String> shipped, Collection<String> own) {
    return shipped.stream()
        .filter(name -> !own.contains(name))
        .reduce((first, next) -> first + ", " + next)
        .map(names -> what + ": " + names + ".");
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}

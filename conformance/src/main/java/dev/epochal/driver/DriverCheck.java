package dev.epochal.driver;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Trace;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.TestCase;
import dev.epochal.search.Explorer;
import dev.epochal.search.ReachedStep;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Words;
import dev.epochal.verify.Verification;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Replays the histories of searched scopes on a driver, and reports what agreed, what differed and
 * what could not be compared.
 */
public final class DriverCheck {
  private static final String STEP = "distinct step";

  /** What became of some distinct steps. */
  private record Tally(long distinct, long agreed, long unsupported, long overBudget) {
    List<Object> row(String name) {
      return Section.row(name, distinct, agreed, unsupported, overBudget);
    }
  }

  private final Judge judge;
  private final Driver driver;
  private final List<Explorer.Result> results;
  private final Plan.Budget budget;
  private final Map<Scope, List<ReachedStep>> steps = new LinkedHashMap<>();
  private final Plan plan;
  private final Set<ReachedStep> agreed = new HashSet<>();
  private final Set<ReachedStep> differed = new HashSet<>();
  private final Mismatches mismatches = new Mismatches();
  private long calls;

  private DriverCheck(
      Judge judge, Driver driver, List<Explorer.Result> results, Plan.Budget budget) {
    this.judge = judge;
    this.driver = driver;
    this.results = results;
    this.budget = budget;
    results.forEach(result -> steps.put(result.scope(), result.found().steps().steps()));
    plan = new Plan(steps.values(), move -> driver.lackFor(move).isEmpty(), budget);
  }

  /** Runs each planned history up to its first mismatch. All the scopes share the one budget. */
  public static Report run(
      Judge judge,
      Driver driver,
      List<Explorer.Result> results,
      Plan.Budget budget,
      Consumer<String> progress) {
    DriverCheck check = new DriverCheck(judge, driver, results, budget);
    check.steps.forEach((scope, steps) -> check.replayAll(scope, steps, progress));
    return check.report();
  }

  private void replayAll(Scope scope, List<ReachedStep> reached, Consumer<String> progress) {
    List<ReachedStep> ends = plan.ends(reached);
    long planned = ends.stream().mapToLong(ReachedStep::depth).sum();
    progress.accept(scope.name() + ": " + Words.count(planned, "call") + " for the driver");
    for (ReachedStep end : ends) {
      if (end.path().stream().noneMatch(differed::contains)) {
        replay(scope, end.path());
      }
    }
  }

  private void replay(Scope scope, List<ReachedStep> path) {
    List<Move> moves = path.stream().map(ReachedStep::move).toList();
    Trace trace = judge.trace(new History(moves, scope.mode()));
    int last = path.size() - 1;
    if (trace.events().size() <= last
        || trace.events().get(last).observed().digest() != path.get(last).effect().after()) {
      throw new NoVerdict(
          "a history of scope " + scope.name() + " went another way when run again");
    }
    Optional<Mismatch> mismatch = driver.reset().follow(trace);
    int made = mismatch.map(found -> found.calls().size()).orElse(path.size());
    calls += made;
    agreed.addAll(path.subList(0, mismatch.isPresent() ? made - 1 : made));
    if (mismatch.isPresent()) {
      differed.add(path.get(made - 1));
      mismatches.add(driver.diagnosis().orElseThrow(), scope, mismatch.get());
    }
  }

  private Report report() {
    List<ReachedStep> all = steps.values().stream().flatMap(List::stream).toList();
    Tally total = tally(all);
    List<List<Object>> rows = new ArrayList<>();
    steps.forEach((scope, reached) -> rows.add(tally(reached).row(scope.name())));
    rows.add(total.row("all"));
    List<String> gaps = gaps(all, total);
    Section unexplained =
        mismatches.unexplained(judge, (judge.rules().options() + " " + driver.option()).strip());
    Section known = mismatches.explained();
    List<String> unused = Verification.unusedRules(judge.rules(), results);
    String under = judge.rules().under() + ": ";
    Status status = Status.NO_VERDICT;
    String verdict = "NO VERDICT" + under;
    if (!mismatches.failedScopes.isEmpty()) {
      status = Status.FOUND;
      String scopes = Words.count(mismatches.failedScopes.size(), "scope");
      verdict = "FAILED" + under + "the driver and the spec disagree in " + scopes + ".";
      verdict += " The mismatches have " + Words.count(unexplained.rows().size(), "cause") + ".";
    } else if (total.agreed == 0) {
      verdict += "nothing was compared, since the driver can start no history.";
    } else if (!unused.isEmpty()) {
      verdict += "no scope evaluated " + String.join(", ", unused) + ".";
    } else {
      status = Status.NOTHING_NEW;
      String share = Words.number(total.agreed) + " of " + Words.count(total.distinct, STEP);
      verdict = "PASSED" + under + "the driver agrees with the spec on " + share;
      verdict += ", in " + Words.count(calls, "call") + ".";
      if (!known.notes().isEmpty()) {
        verdict += " It meets " + Words.count(known.notes().size(), "known difference") + ".";
      }
      verdict += gaps.isEmpty() ? "" : " Not everything was compared.";
    }
    List<String> columns =
        List.of("scope", "distinct steps", "agreed", "unsupported", "over budget");
    List<Section> sections =
        List.of(
            unexplained,
            known,
            Section.of("not-compared", "Not compared").notes(gaps),
            Section.of("conformance", "Conformance").table(columns, rows.stream()),
            Verification.explored(results));
    List<TestCase> skipped =
        gaps.stream().map(gap -> TestCase.skipped("not-compared", gap, gap)).toList();
    return new Report("conform", status, verdict, sections, "", skipped);
  }

  private List<String> gaps(List<ReachedStep> all, Tally total) {
    List<String> gaps = new ArrayList<>(driver.gaps());
    if (total.unsupported > 0) {
      String why = " whose shortest history has a call that the driver does not make.";
      gaps.add(Words.count(total.unsupported, STEP) + why);
    }
    Set<String> unfired = guards(all.stream());
    unfired.removeAll(guards(all.stream().filter(plan::covers)));
    if (!unfired.isEmpty()) {
      gaps.add("Guards that fire only in those: " + String.join(", ", unfired) + ".");
    }
    if (total.overBudget > 0) {
      String limit = Words.count(budget.calls(), "call") + " (seed " + budget.seed() + ").";
      String least = " It takes " + Words.count(plan.calls(), "call") + " just to fire each guard.";
      String over = Words.count(total.overBudget, STEP) + " over the budget of " + limit;
      gaps.add(plan.calls() > budget.calls() ? over + least : over);
    }
    if (!differed.isEmpty()) {
      gaps.add("What follows a mismatch in the same history.");
    }
    return gaps;
  }

  private Tally tally(List<ReachedStep> some) {
    List<ReachedStep> distinct = some.stream().filter(ReachedStep::isDistinct).toList();
    return new Tally(
        distinct.size(),
        distinct.stream().filter(agreed::contains).count(),
        distinct.stream().filter(step -> !plan.isPossible(step)).count(),
        distinct.stream().filter(step -> plan.isPossible(step) && !plan.covers(step)).count());
  }

  private static Set<String> guards(Stream<ReachedStep> steps) {
    return steps
        .filter(ReachedStep::isDistinct)
        .map(step -> step.effect().decision().guard())
        .filter(guard -> !guard.isEmpty())
        .collect(toCollection(TreeSet::new));
  }
}

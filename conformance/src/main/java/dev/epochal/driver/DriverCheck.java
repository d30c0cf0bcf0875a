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
    check.steps.forEach(
        (scope, steps) -> {
          List<ReachedStep> ends = check.plan.ends(steps);
          progress.accept(
              scope.name()
                  + ": "
                  + Words.count(ends.stream().mapToLong(ReachedStep::depth).sum(), "call")
                  + " for the driver");
          for (ReachedStep end : ends) {
            if (end.path().stream().noneMatch(check.differed::contains)) {
              check.replay(scope, end.path());
            }
          }
        });
    return check.report();
  }

  private void replay(Scope scope, List<ReachedStep> path) {
    List<Move> moves = path.stream().map(ReachedStep::move).toList();
    Trace trace = judge.trace(new History(moves, scope.mode()));
    List<Trace.Event> events = trace.events();
    if (events.size() < path.size()
        || events.get(path.size() - 1).observed().digest()
            != path.get(path.size() - 1).effect().after()) {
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
    List<String> gaps = gaps();
    List<Section> sections =
        List.of(
            mismatches.unexplained(
                judge, (judge.rules().options() + " " + driver.option()).strip()),
            mismatches.explained(),
            Section.of("not-compared", "Not compared").notes(gaps),
            Section.of("conformance", "Conformance")
                .table(
                    List.of("scope", "distinct steps", "agreed", "unsupported", "over budget"),
                    Stream.concat(
                        steps.entrySet().stream()
                            .map(scope -> counts(scope.getKey().name(), scope.getValue())),
                        Stream.of(counts("all", distinct().toList())))),
            Verification.explored(results));
    long compared = distinct().filter(agreed::contains).count();
    List<String> unused = Verification.unusedRules(judge.rules(), results);
    String under = judge.rules().under();
    Status status = Status.NO_VERDICT;
    String verdict;
    if (mismatches.scopes() > 0) {
      status = Status.FOUND;
      verdict =
          "FAILED%s: the driver and the spec disagree in %s. The mismatches have %s."
              .formatted(
                  under,
                  Words.count(mismatches.scopes(), "scope"),
                  Words.count(mismatches.count(false), "cause"));
    } else if (compared == 0) {
      verdict =
          "NO VERDICT" + under + ": nothing was compared, since the driver can start no history.";
    } else if (!unused.isEmpty()) {
      verdict = "NO VERDICT" + under + ": no scope evaluated " + String.join(", ", unused) + ".";
    } else {
      status = Status.NOTHING_NEW;
      verdict =
          "PASSED%s: the driver agrees with the spec on %s of %s, in %s.%s%s"
              .formatted(
                  under,
                  Words.number(compared),
                  Words.count(distinct().count(), "distinct step"),
                  Words.count(calls, "call"),
                  mismatches.isEmpty()
                      ? ""
                      : " It meets "
                          + Words.count(mismatches.count(true), "known difference")
                          + ".",
                  gaps.isEmpty() ? "" : " Not everything was compared.");
    }
    List<TestCase> skipped =
        gaps.stream().map(gap -> TestCase.skipped("not-compared", gap, gap)).toList();
    return new Report("conform", status, verdict, sections, "", skipped);
  }

  private List<String> gaps() {
    List<String> gaps = new ArrayList<>(driver.gaps());
    long impossible = distinct().filter(step -> !plan.isPossible(step)).count();
    if (impossible > 0) {
      gaps.add(
          Words.count(impossible, "distinct step")
              + " whose shortest history has a call that the driver does not make.");
    }
    Set<String> unfired = guards(distinct());
    unfired.removeAll(guards(distinct().filter(plan::covers)));
    if (!unfired.isEmpty()) {
      gaps.add("Guards that fire only in those: " + String.join(", ", unfired) + ".");
    }
    long left = distinct().filter(this::isOverBudget).count();
    if (left > 0) {
      gaps.add(
          "%s over the budget of %s (seed %s).%s"
              .formatted(
                  Words.count(left, "distinct step"),
                  Words.count(budget.calls(), "call"),
                  budget.seed(),
                  plan.calls() > budget.calls()
                      ? " It takes "
                          + Words.count(plan.calls(), "call")
                          + " just to fire each guard."
                      : ""));
    }
    if (!mismatches.isEmpty()) {
      gaps.add("What follows a mismatch in the same history.");
    }
    return gaps;
  }

  private List<Object> counts(String name, List<ReachedStep> some) {
    List<ReachedStep> distinct = some.stream().filter(ReachedStep::isDistinct).toList();
    return Section.row(
        name,
        distinct.size(),
        distinct.stream().filter(agreed::contains).count(),
        distinct.stream().filter(step -> !plan.isPossible(step)).count(),
        distinct.stream().filter(this::isOverBudget).count());
  }

  private boolean isOverBudget(ReachedStep step) {
    return plan.isPossible(step) && !plan.covers(step);
  }

  private Stream<ReachedStep> distinct() {
    return steps.values().stream().flatMap(List::stream).filter(ReachedStep::isDistinct);
  }

  private static Set<String> guards(Stream<ReachedStep> steps) {
    return steps
        .map(step -> step.effect().decision().guard())
        .filter(guard -> !guard.isEmpty())
        .collect(toCollection(TreeSet::new));
  }
}

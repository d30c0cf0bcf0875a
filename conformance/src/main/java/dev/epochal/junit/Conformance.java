package dev.epochal.junit;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.epochal.driver.Driver;
import dev.epochal.driver.DriverCheck;
import dev.epochal.driver.Plan;
import dev.epochal.engine.Rules;
import dev.epochal.engines.Engine;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Format;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.search.Cache;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.search.ReachedStep;
import dev.epochal.verify.ConformanceCheck;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Checks an engine against the spec, with one dynamic test for each scope. A scope is model-checked
 * once and then read from the cache; the engine is run every time.
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> conforms() {
 *   return Conformance.of(new MyRules()).scopes("window", "restart").tests();
 * }
 * }</pre>
 */
public final class Conformance {
  private interface Check {
    void run(Judge judge, Explorer.Result explored, Plan.Budget budget);
  }

  private final Check check;
  private List<String> scopes = List.of();
  private List<String> proposals = List.of();
  private Plan.Budget budget = Plan.Budget.NONE;
  private Path cache = Cache.usualFolder();

  private Conformance(Check check) {
    this.check = check;
  }

  /** Checks the Java engine under these rules. */
  public static Conformance of(Rules rules) {
    return ofEngine(() -> new JavaEngine(rules));
  }

  /**
   * Checks any engine. The supplier must return a new engine each time. An {@link Engine.Copyable}
   * needs far fewer calls, because histories need not be run from the start.
   */
  public static Conformance ofEngine(Supplier<? extends Engine> engines) {
    return new Conformance(
        (judge, explored, budget) ->
            mismatch(engines, judge, explored.found(), budget)
                .ifPresent(found -> fail(describe(explored.scope(), found, judge))));
  }

  /**
   * Checks a driver, which is started once for each scope. Each test prints what it could not
   * compare.
   */
  public static Conformance ofDriver(String command) {
    return ofDriver(command, Duration.ofSeconds(Driver.USUAL_SECONDS));
  }

  /** Like {@link #ofDriver(String)}, with a time limit for each reply. */
  public static Conformance ofDriver(String command, Duration timeout) {
    return new Conformance(
        (judge, explored, budget) -> {
          try (Driver driver = new Driver(command, timeout)) {
            Report report = DriverCheck.run(judge, driver, List.of(explored), budget, line -> {});
            if (report.status() != Status.NOTHING_NEW) {
              fail(Format.TEXT.render(report));
            }
            System.out.print(Format.TEXT.render(report));
          }
        });
  }

  /** Checks only these scopes, in place of the quick tier. */
  public Conformance scopes(String... names) {
    scopes = List.of(names);
    return this;
  }

  /** Applies these proposals to the spec. Each is a file, or the name of a shipped proposal. */
  public Conformance proposals(String... names) {
    proposals = List.of(names);
    return this;
  }

  /**
   * Limits each scope to about this many calls, in histories that the seed chooses. Every guard
   * still fires.
   */
  public Conformance budget(long calls, long seed) {
    budget = new Plan.Budget(calls, seed);
    return this;
  }

  /** Caches searched scopes in this folder, in place of the command line's cache. */
  public Conformance cache(Path folder) {
    cache = folder;
    return this;
  }

  /** Returns a test for each scope, named after the scope. */
  public Stream<DynamicTest> tests() {
    Spec spec = Spec.shipped();
    List<Scope> chosen =
        scopes.isEmpty()
            ? spec.scopes().stream().filter(scope -> scope.tier() == Scope.Tier.QUICK).toList()
            : scopes.stream().map(spec::scope).toList();
    Judge judge = new Judge(RuleSet.of(spec, proposals));
    Cache finished = Cache.in(cache);
    Plan.Budget each = budget;
    return DynamicTest.stream(
        chosen.stream(),
        Scope::name,
        scope -> {
          Explorer.Limits limits = Explorer.Limits.of(List.of(scope));
          Explorer explorer = new Explorer(finished, limits, Progress.SILENT);
          check.run(judge, explorer.cachedOrSearch(judge.rules(), scope, null), each);
        });
  }

  private static Optional<Mismatch> mismatch(
      Supplier<? extends Engine> engines, Judge judge, Exploration found, Plan.Budget budget) {
    assertTrue(found.distinctSteps() > 0, "The scope has no steps, so nothing was compared.");
    List<ReachedStep> steps = found.steps().steps();
    Engine first = engines.get();
    steps.stream()
        .filter(step -> !first.knows(step.move().call().op()))
        .findFirst()
        .ifPresent(step -> abort("The scope needs " + step.move().op() + ". See Engine.knows."));
    if (budget.equals(Plan.Budget.NONE) && first instanceof Engine.Copyable initial) {
      return Optional.ofNullable(found.replayedOn(initial, judge).mismatch());
    }
    for (ReachedStep end : new Plan(List.of(steps), move -> true, budget).ends(steps)) {
      Lockstep engine = Lockstep.with(engines.get());
      for (ReachedStep step : end.path()) {
        if (!step.isTakenBy(engine)) {
          return Optional.of(Lockstep.with(engines.get()).mismatchAlong(step.history(), judge));
        }
      }
    }
    return Optional.empty();
  }

  private static String describe(Scope scope, Mismatch mismatch, Judge judge) {
    Section story =
        Section.ofFailures("mismatches", "Mismatches")
            .stories(Stream.of(ConformanceCheck.story(scope, mismatch, judge)));
    return Format.TEXT.render(
        new Report("conform", Status.FOUND, "The engine and the spec disagree.", List.of(story)));
  }
}

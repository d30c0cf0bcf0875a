package dev.epochal.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Engine;
import dev.epochal.engines.Judge;
import dev.epochal.engines.Lockstep;
import dev.epochal.engines.Mismatch;
import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.history.Trace;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.report.Story;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import dev.epochal.search.Habits;
import dev.epochal.search.Walk;
import dev.epochal.search.Walker;
import dev.epochal.support.Digest;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Parallel;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of random behaviours: each is judged, replayed on an engine, and shrunk if it fails. */
public final class Simulation {
  private static final String SAMPLED =
      "A simulation samples behaviours: it is no proof, and the only stall that it sees is a calm client with no call left.";

  /** A client that never gets one of these done breaks no promise about it. */
  private static final Set<String> WORK =
      Set.of("create", "drop", "write", "publish", "checkpoint", "pickup", "step_up", "step_down");

  private static final int SETTLES_EVERY = 4;

  private final Judge judge;
  private final Engine.@Nullable Copyable engine;
  private final Bounds bounds;
  private final KnownFindings pinned;
  private final NavigableMap<Counterexample.Key, Story> fresh = new TreeMap<>();
  private final SortedSet<Counterexample.Key> known = new TreeSet<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final SortedMap<String, Long> calls = new TreeMap<>();
  private final List<List<Object>> rows = new ArrayList<>();
  private final Set<String> taken = new HashSet<>();
  private final List<String> lostWork = new ArrayList<>();
  private @Nullable Story mismatch;

  private Simulation(
      Judge judge, Engine.@Nullable Copyable engine, Bounds bounds, KnownFindings pinned) {
    this.judge = judge;
    this.engine = engine;
    this.bounds = bounds;
    this.pinned = pinned;
  }

  /**
   * Runs the bounds' behaviours for each client, with a client on each core.
   *
   * @param engine in its initial state; null to compare none
   */
  public static Report run(
      Judge judge,
      Engine.@Nullable Copyable engine,
      List<Scope> clients,
      Bounds bounds,
      Consumer<String> progress) {
    KnownFindings pinned = new KnownFindings(judge);
    Simulation all = new Simulation(judge, engine, bounds, pinned);
    Parallel.map(
            clients,
            scope -> {
              Simulation one = new Simulation(judge, engine, bounds, pinned);
              one.run(scope, progress);
              return one;
            })
        .forEach(all::add);
    return all.unlessUnchecked(all.report());
  }

  private void add(Simulation later) {
    later.fresh.forEach(fresh::putIfAbsent);
    later.calls.forEach((call, count) -> calls.merge(call, count, Long::sum));
    known.addAll(later.known);
    rows.addAll(later.rows);
    taken.addAll(later.taken);
    lostWork.addAll(later.lostWork);
    mismatch = mismatch == null ? later.mismatch : mismatch;
  }

  private void run(Scope scope, Consumer<String> progress) {
    Walker walker = new Walker(judge, scope, bounds.nodes(), bounds.tables());
    long steps = 0;
    int whole = 0;
    Set<String> undone = new HashSet<>(WORK);
    for (int i = 1; i <= bounds.behaviours(); i++) {
      Walk walk = walk(walker, i);
      Trace trace = walk.trace();
      done(trace).forEach(undone::remove);
      steps += trace.events().size();
      whole += trace.events().size() == bounds.length() ? 1 : 0;
      trace.events().forEach(event -> calls.merge(event.move().wholeOp(), 1L, Long::sum));
      List<String> stalls = i % SETTLES_EVERY == 0 ? walk.settle() : List.of();
      check(walk.trace(), scope);
      for (String kind : stalls) {
        List<Move> moves = walk.trace().history().moves();
        note(
            Counterexample.of(
                scope.name(), scope.mode(), Finding.stall(kind), moves, moves.size()));
      }
      if (i % 10 == 0 || i == bounds.behaviours()) {
        progress.accept(
            scope.name() + ": " + Words.count(i, "behaviour") + ", " + Words.count(steps, "call"));
      }
    }
    rows.add(Section.row(scope.name(), bounds.behaviours(), whole, steps));
    taken.addAll(walker.exercised());
    if (!undone.isEmpty() && !judge.rules().isCurrent()) {
      Walker usual =
          new Walker(
              new Judge(RuleSet.current(judge.rules().spec())),
              scope,
              bounds.nodes(),
              bounds.tables());
      IntStream.rangeClosed(1, bounds.behaviours())
          .boxed()
          .flatMap(i -> done(walk(usual, i).trace()))
          .filter(undone::contains)
          .findFirst()
          .ifPresent(
              call ->
                  lostWork.add(
                      "no "
                          + call
                          + " of "
                          + scope.mode().client()
                          + " succeeded "
                          + scope.mode().where()));
    }
  }

  private Walk walk(Walker walker, int number) {
    Random random = new Random(Digest.mix(bounds.seed(), number));
    return walker
        .start(Habits.draw(random, bounds.nodes(), bounds.tables(), bounds.length()))
        .wander(random);
  }

  private static Stream<String> done(Trace trace) {
    return trace.events().stream()
        .filter(event -> Decision.of(event.observed()).isOk())
        .map(event -> event.move().wholeOp());
  }

  /** A pass means nothing for what no behaviour came to. */
  private Report unlessUnchecked(Report report) {
    if (report.status() != Status.NOTHING_NEW) {
      return report;
    }
    Untested untested = new Untested(judge, taken);
    Report cautioned = report.cautioning(untested.notes());
    return Stream.concat(
            lostWork.stream(),
            Verification.unusedRules(judge.rules(), taken).stream()
                .map(rule -> "no behaviour evaluated " + rule))
        .findFirst()
        .or(untested::sizeInDoubt)
        .map(why -> cautioned.withNoVerdict(judge.rules().under() + ": " + why))
        .orElse(cautioned);
  }

  private void check(Trace trace, Scope scope) {
    findings(trace)
        .forEach(
            (finding, step) -> {
              // Shrinking takes long, so it is done once for each set of flaws that leads up to a
              // finding.
              Set<String> before =
                  trace.events().stream()
                      .limit(step + 1L)
                      .flatMap(event -> event.flaws().stream())
                      .map(Flaw::kind)
                      .collect(toSet());
              if (seen.add(List.of(finding, before))) {
                note(
                    Counterexample.of(
                        scope.name(),
                        scope.mode(),
                        finding,
                        shrunk(
                            trace, shorter -> Optional.ofNullable(findings(shorter).get(finding))),
                        -1));
              }
            });
    if (engine != null && mismatch == null && disagreement(trace).isPresent()) {
      Mismatch found =
          Lockstep.with(engine.copy()).mismatchAlong(shrunk(trace, this::disagreement), judge);
      mismatch = ConformanceCheck.story(scope, found, judge);
    }
  }

  private void note(Counterexample found) {
    if (pinned.has(found)) {
      known.add(found.key());
    } else {
      fresh.computeIfAbsent(found.key(), key -> Story.of(found, judge));
    }
  }

  /** The failure is given as the index of the step that shows it. */
  private List<Move> shrunk(Trace trace, Function<Trace, Optional<Integer>> failure) {
    Shrinker.Failure failing =
        moves ->
            failure
                .apply(judge.tryOut(new History(moves, trace.mode())))
                .map(last -> moves.subList(0, last + 1));
    return Shrinker.shrink(
        failing
            .in(trace.history().moves())
            .orElseThrow(() -> new NoVerdict("a behaviour failed, but not when it was run again")),
        failing,
        Long.MAX_VALUE);
  }

  /**
   * Each finding with its first step. One that took a second lapse is no finding, so shrinking
   * cannot make a careful client careless.
   */
  private static Map<Finding, Integer> findings(Trace trace) {
    Map<Finding, Integer> findings = new LinkedHashMap<>();
    SortedSet<String> lapses = new TreeSet<>();
    for (int i = 0; i < trace.events().size(); i++) {
      Trace.Event event = trace.events().get(i);
      lapses.addAll(event.breaches());
      String lapse = lapses.isEmpty() ? Finding.CAREFUL : String.join(" and ", lapses);
      for (var flaw : event.flaws()) {
        findings.putIfAbsent(Finding.of(lapse, flaw, event), i);
      }
    }
    return findings;
  }

  private Optional<Integer> disagreement(Trace trace) {
    return Lockstep.with(requireNonNull(engine).copy())
        .follow(trace)
        .map(found -> found.calls().size() - 1);
  }

  private Report report() {
    String steps = Words.count(calls.values().stream().mapToLong(count -> count).sum(), "call");
    String problems =
        Stream.of(
                fresh.isEmpty() ? "" : Words.count(fresh.size(), "new finding"),
                mismatch == null ? "" : "the engine and the spec disagree")
            .filter(problem -> !problem.isEmpty())
            .collect(joining("; "));
    String agreement =
        engine == null
            ? "no engine was compared, since " + judge.rules().name() + " has no Java twin"
            : "the engine agrees with the spec on each";
    String under = judge.rules().under();
    String seed = " with seed " + bounds.seed() + ": ";
    return new Report(
        "verify",
        problems.isEmpty() ? Status.NOTHING_NEW : Status.FOUND,
        problems.isEmpty()
            ? "PASSED" + under + seed + "no new finding in " + steps + "; " + agreement + "."
            : "FAILED" + under + seed + problems + ".",
        List.of(
            Section.ofFailures("new", "New findings").stories(fresh.values().stream()),
            Section.ofFailures("mismatches", "Mismatches").stories(Stream.ofNullable(mismatch)),
            Section.of("known", "Known findings that came up")
                .table(
                    List.of("mode", "client", "finding"),
                    known.stream()
                        .map(
                            key ->
                                Section.row(
                                    key.mode().word(),
                                    key.finding().client(key.mode()),
                                    key.finding().what()))),
            Section.of("calls", "Calls")
                .table(
                    List.of("call", "made"),
                    calls.entrySet().stream().map(op -> Section.row(op.getKey(), op.getValue()))),
            Section.of("simulated", "Simulated")
                .notes(
                    List.of(
                        SAMPLED,
                        "Up to %s, %s and %s in a behaviour, and mostly fewer nodes and names."
                            .formatted(
                                Words.count(bounds.nodes(), "node"),
                                Words.count(bounds.tables(), "name"),
                                Words.count(bounds.length(), "call"))))
                .table(List.of("client", "behaviours", "of full length", "calls"), rows.stream())));
  }
}

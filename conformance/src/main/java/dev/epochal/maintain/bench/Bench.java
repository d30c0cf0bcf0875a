package dev.epochal.maintain.bench;

import static java.util.stream.Collectors.joining;

import dev.epochal.maintain.bench.Commands.Program;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.search.Cache;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import dev.epochal.search.Progress;
import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes the measures of speed, each beside what it is compared with. */
public final class Bench {
  private static final Duration WARM = Duration.ofSeconds(20);

  private final RuleSet rules = RuleSet.current(Spec.shipped());
  private final Program program;
  private final Measures measures;
  private final TwoBuilds builds;

  /** The program's commands are timed as a user runs them, each in a JVM of its own. */
  public Bench(Class<?> main, Optional<Path> other, Consumer<String> progress) {
    program = Program.own(main);
    measures = new Measures(progress);
    builds = new TwoBuilds(program, other.map(Program::installed), measures);
  }

  /** {@code verify} on the quick tier, against the other build's. */
  public void quickTier() {
    builds.quickTier();
  }

  /** A simulation with so many behaviours for each client, against the other build's. */
  public void simulation(int behaviours) {
    builds.simulation(behaviours);
  }

  /** {@code verify} on these scopes, against the other build's. */
  public void deep(List<Scope> scopes) {
    builds.deep(names(scopes));
  }

  /** {@code verify} against bare TLC at its faster, and against the same with {@code -dump dot}. */
  public void againstTlc(List<Scope> scopes) {
    Duration ours = verify(scopes);
    Map<BareTlc, Duration> bare = new EnumMap<>(BareTlc.class);
    for (BareTlc way : BareTlc.values()) {
      bare.put(way, measures.note("bare TLC, " + way.words, way.time(rules, scopes, false)));
    }
    Map.Entry<BareTlc, Duration> best =
        Collections.min(bare.entrySet(), Map.Entry.comparingByValue());
    Duration dot =
        measures.note(
            "TLC -dump dot, " + best.getKey().words, best.getKey().time(rules, scopes, true));
    measures.compare("verify, against bare TLC", ours, best.getValue(), 1.2);
    measures.compare("verify, against -dump dot", ours, dot, 0.5);
  }

  /**
   * The same for the quick tier, which has scopes enough for each core, and is too large to dump.
   */
  public void tierAgainstTlc() {
    List<Scope> tier =
        rules.spec().scopes().stream().filter(scope -> scope.tier() == Scope.Tier.QUICK).toList();
    BareTlc way = BareTlc.SIDE_BY_SIDE;
    measures.compare(
        "verify on the quick tier, against bare TLC",
        verify(List.of()),
        measures.note("bare TLC, " + way.words, way.time(rules, tier, false)),
        1.2);
  }

  /** {@code check}, and reviews on what it cached, against the other build's. */
  public void reviews(List<String> proposals) {
    proposals.forEach(proposal -> RuleSet.of(rules.spec(), List.of(proposal)));
    builds.reviews(proposals);
  }

  /** The time for each transition, replay included, in a large scope against a small one. */
  public void scaling(Scope small, Scope large) {
    if (small.nodes() != large.nodes() || small.tables() != large.tables()) {
      throw new BadInput(
          small.name() + " and " + large.name() + " differ in their nodes or tables");
    }
    Exploration few = explore(small);
    Exploration many = explore(large);
    double size = (double) many.transitions() / few.transitions();
    double ratio = microsEach(many) / microsEach(few);
    boolean fair = size >= 10 && few.millis() >= WARM.toMillis();
    measures.add(
        String.format(Locale.ROOT, "a transition, in a scope %.1f times the size", size),
        String.format(Locale.ROOT, "%.1f us", microsEach(many)),
        String.format(Locale.ROOT, "%.1f us", microsEach(few)),
        ratio,
        1.2,
        fair ? Measures.met(ratio, 1.2) : "needs ten times the size, and 20 s for the smaller");
  }

  public Report report() {
    return measures.report();
  }

  private Duration verify(List<Scope> named) {
    try (Commands commands = new Commands(program, measures)) {
      return named.isEmpty()
          ? commands.time("verify").wall()
          : commands.time("verify", "--scope", names(named)).wall();
    }
  }

  private static String names(List<Scope> scopes) {
    return scopes.stream().map(Scope::name).collect(joining(","));
  }

  /** Both scopes run as deep ones, so that they have the same heap and the same compiler. */
  private Exploration explore(Scope scope) {
    Scope deep = scope.as(scope.name(), Scope.Tier.DEEP);
    Exploration found =
        new Explorer(Cache.none(), Explorer.Limits.DEEP, Progress.SILENT)
            .explore(rules, deep, RuleSet.CURRENT, RuleSet.MEMOIZED)
            .found();
    measures.note(
        scope.name() + ", " + Words.count(found.transitions(), "transition"),
        Duration.ofMillis(found.millis()));
    return found;
  }

  private static double microsEach(Exploration found) {
    return 1000.0 * found.millis() / found.transitions();
  }
}

package dev.epochal.maintain.bench;

import static java.util.stream.Collectors.joining;

import dev.epochal.explore.Cache;
import dev.epochal.explore.Exploration;
import dev.epochal.explore.Explorer;
import dev.epochal.explore.Progress;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.BadInput;
import dev.epochal.support.Scratch;
import dev.epochal.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Takes the measures of speed, each beside what it is compared with. A miss fails nothing. */
public final class Bench {
  private static final Duration REVIEW_TARGET = Duration.ofSeconds(60);
  private static final Duration WARM = Duration.ofSeconds(20);

  private final RuleSet rules = RuleSet.current(Spec.shipped());
  private final Class<?> program;
  private final Consumer<String> progress;
  private final List<List<Object>> measures = new ArrayList<>();
  private final List<List<Object>> runs = new ArrayList<>();

  /** The program's commands are timed as a user runs them, each in a JVM of its own. */
  public Bench(Class<?> program, Consumer<String> progress) {
    this.program = program;
    this.progress = progress;
  }

  /** {@code verify} against bare TLC at its faster, and against the same with {@code -dump dot}. */
  public void againstTlc(List<Scope> scopes) {
    String names = scopes.stream().map(Scope::name).collect(joining(","));
    Duration ours;
    try (Scratch scratch = Scratch.open()) {
      ours = command(scratch, Set.of(0), "verify", "--scope", names);
    }
    Map<BareTlc, Duration> bare = new EnumMap<>(BareTlc.class);
    for (BareTlc way : BareTlc.values()) {
      bare.put(way, note("bare TLC, " + way.words, way.time(rules, scopes, false)));
    }
    Map.Entry<BareTlc, Duration> best =
        Collections.min(bare.entrySet(), Map.Entry.comparingByValue());
    Duration dot =
        note("TLC -dump dot, " + best.getKey().words, best.getKey().time(rules, scopes, true));
    compare("verify, against bare TLC", ours, best.getValue(), 1.2);
    compare("verify, against -dump dot", ours, dot, 0.5);
  }

  /** {@code check} on the quick tier, and then {@code conform} and reviews on what it cached. */
  public void cached(List<String> proposals) {
    proposals.forEach(proposal -> RuleSet.of(rules.spec(), List.of(proposal)));
    try (Scratch scratch = Scratch.open()) {
      Duration check = command(scratch, Set.of(0), "check");
      compare("cached conform, against check", command(scratch, Set.of(0), "conform"), check, 0.1);
      for (String proposal : proposals) {
        Duration review = command(scratch, Set.of(0, 1), "review", proposal);
        compare("review " + proposal + ", against a minute", review, REVIEW_TARGET, 1);
      }
    }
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
        Section.row(
            format("a transition, in a scope %.1f times the size", size),
            format("%.1f us", microsEach(many)),
            format("%.1f us", microsEach(few)),
            format("%.2f", ratio),
            "1.2",
            fair ? met(ratio, 1.2) : "needs ten times the size, and 20 s for the smaller"));
  }

  public Report report() {
    long met = measures.stream().filter(row -> row.contains(met(0, 0))).count();
    return new Report(
        "bench",
        Status.NOTHING_NEW,
        "Met %d of %s, in one run on %s."
            .formatted(
                met,
                Words.count(measures.size(), "target"),
                Words.count(Runtime.getRuntime().availableProcessors(), "core")),
        List.of(
            Section.of("measures", "Measures")
                .table(
                    List.of("measure", "time", "against", "ratio", "at most", "target"),
                    measures.stream()),
            Section.of("runs", "Runs").table(List.of("run", "wall time"), runs.stream())));
  }

  /** Both scopes run as deep ones, so that they have the same heap and the same compiler. */
  private Exploration explore(Scope scope) {
    Scope deep = scope.as(scope.name(), Scope.Tier.DEEP);
    Exploration found =
        new Explorer(Cache.none(), Explorer.Limits.DEEP, Progress.SILENT)
            .explore(rules, deep, RuleSet.CURRENT, RuleSet.MEMOIZED)
            .found();
    note(
        scope.name() + ", " + Words.count(found.transitions(), "transition"),
        Duration.ofMillis(found.millis()));
    return found;
  }

  private Duration command(Scratch scratch, Set<Integer> fine, String... arguments) {
    String name = "epochal " + String.join(" ", arguments);
    ProcessBuilder command =
        scratch.java(List.of("-XX:+UseSerialGC", "-Xmx1200m"), program, arguments);
    String folder = scratch.folder().toString();
    command.command().addAll(List.of("--cache", folder, "--out", folder));
    return note(name, Stopwatch.time(() -> Stopwatch.run(scratch, name, command, fine)));
  }

  private Duration note(String run, Duration time) {
    progress.accept(run + ": " + Words.time(time));
    runs.add(Section.row(run, time));
    return time;
  }

  private void compare(String measure, Duration time, Duration against, double target) {
    double ratio = (double) time.toNanos() / against.toNanos();
    measures.add(
        Section.row(
            measure,
            Words.time(time),
            Words.time(against),
            format("%.2f", ratio),
            format("%.1f", target),
            met(ratio, target)));
  }

  private static double microsEach(Exploration found) {
    return 1000.0 * found.millis() / found.transitions();
  }

  private static String met(double ratio, double target) {
    return ratio <= target ? "met" : "MISSED";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one use.
  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }
}

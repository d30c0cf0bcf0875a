package dev.epochal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.engine.Rules;
import dev.epochal.engines.JavaEngine;
import dev.epochal.engines.Judge;
import dev.epochal.history.Flaw;
import dev.epochal.spec.RuleSet;
import dev.epochal.spec.Scope;
import dev.epochal.support.Json;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Parallel;
import dev.epochal.support.Scratch;
import dev.epochal.support.Words;
import dev.epochal.tlc.TlcFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.StopWatch;
import org.jspecify.annotations.Nullable;

/** Runs TLC on scopes, one child JVM for each and as many at a time as there are cores. */
public record Explorer(Cache cache, Limits limits, Progress progress) {
  /**
   * When to give up on a scope, with no verdict.
   *
   * @param heap each child's heap, as the JVM's -Xmx takes it
   */
  public record Limits(String heap, Duration time, long states) {
    public static final Limits QUICK = new Limits("1200m", Duration.ofMinutes(15), 3_000_000);
    public static final Limits DEEP = new Limits("4g", Duration.ofHours(4), 100_000_000);

    /** Those of the deepest of these scopes. */
    public static Limits of(List<Scope> scopes) {
      return scopes.stream().anyMatch(scope -> scope.tier() == Scope.Tier.DEEP) ? DEEP : QUICK;
    }
  }

  /** Where a result comes from. */
  public enum Origin {
    SEARCHED,
    /** An earlier run of this same program searched the scope, and replayed every transition. */
    RESUMED,
    /** The cache, which says nothing of an engine. */
    CACHED
  }

  /** An exploration, and where it comes from. */
  public record Result(Scope scope, Exploration found, Origin origin) {
    public boolean cached() {
      return origin == Origin.CACHED;
    }
  }

  /**
   * Explores each scope, and replays every transition on the named twin if there is one. A quick
   * scope is always searched anew. A deep one that this same program has finished is not.
   */
  public List<Result> explore(RuleSet rules, List<Scope> scopes, @Nullable String twin) {
    return inParallel(
        rules,
        scopes,
        scope ->
            scope.tier() == Scope.Tier.DEEP
                ? resume(rules, scope, twin)
                : explore(rules, scope, twin, RuleSet.MEMOIZED));
  }

  /** Explores those scopes that the cache does not hold. */
  public List<Result> recall(RuleSet rules, List<Scope> scopes) {
    return inParallel(rules, scopes, scope -> recall(rules, scope, null));
  }

  /**
   * Compares the rules' twin, if any: on the cached distinct steps, or else on every transition.
   */
  public Result conform(Judge judge, Scope scope) {
    Optional<Rules> twin = JavaEngine.twinOf(judge.rules().name());
    Result result = recall(judge.rules(), scope, twin.isPresent() ? judge.rules().name() : null);
    return twin.isEmpty() || !result.cached()
        ? result
        : new Result(
            scope, result.found().replayedOn(new JavaEngine(twin.get()), judge), Origin.CACHED);
  }

  public Result recall(RuleSet rules, Scope scope, @Nullable String twin) {
    Optional<Exploration> cached = cache.exploration(rules, scope).get();
    cached.ifPresent(found -> progress.finished(label(rules, scope), found, true));
    return cached
        .map(found -> new Result(scope, found, Origin.CACHED))
        .orElseGet(() -> explore(rules, scope, twin, RuleSet.MEMOIZED));
  }

  /** Explores one scope, remembering the results of just these operators. */
  public Result explore(RuleSet rules, Scope scope, @Nullable String twin, Set<String> memoized) {
    Child.Answer answer = runChild(rules, new Child.Job(scope, twin, memoized, limits.states()));
    if (answer.exploration() == null) {
      rules.requireParses(scope.module());
      throw rules.blame(
          new TlcFailure("scope " + scope.name() + ": " + answer.cause(), answer.details()));
    }
    Exploration found = namingStalls(answer.exploration(), rules);
    cache.exploration(rules, scope).put(found.with(found.findings(), 0, null));
    progress.finished(label(rules, scope), found, false);
    return new Result(scope, found, Origin.SEARCHED);
  }

  /** Does something for each scope, the largest first, and stops all at the first failure. */
  public static <T> List<T> inParallel(RuleSet rules, List<Scope> scopes, Function<Scope, T> work) {
    Map<Scope, Long> sizes = new HashMap<>();
    scopes.forEach(
        scope ->
            sizes.put(
                scope, Pins.of(rules.spec(), scope).map(Pins::states).orElse(Long.MAX_VALUE)));
    List<Scope> largestFirst =
        scopes.stream()
            .distinct()
            .sorted(Comparator.comparing(scope -> -sizes.getOrDefault(scope, 0L)))
            .toList();
    List<T> results = Parallel.map(largestFirst, work);
    return scopes.stream().map(scope -> results.get(largestFirst.indexOf(scope))).toList();
  }

  private Result resume(RuleSet rules, Scope scope, @Nullable String twin) {
    Cache.Entry<Long> agreed =
        cache.verdict(Long.class, "transitions agreed with " + twin, rules, List.of(scope));
    Optional<Exploration> kept =
        agreed
            .get()
            .flatMap(
                count ->
                    cache
                        .exploration(rules, scope)
                        .get()
                        .map(found -> found.with(found.findings(), count, null)));
    if (kept.isPresent()) {
      progress.finished(label(rules, scope), kept.get(), true);
      return new Result(scope, kept.get(), Origin.RESUMED);
    }
    Result result = explore(rules, scope, twin, RuleSet.MEMOIZED);
    if (result.found().mismatch() == null) {
      agreed.put(result.found().replayed());
    }
    return result;
  }

  private Child.Answer runChild(RuleSet rules, Child.Job job) {
    String label = label(rules, job.scope());
    boolean quick = job.scope().tier() == Scope.Tier.QUICK;
    try (Scratch scratch = Scratch.open()) {
      scratch.write(rules.files(job.scope()));
      scratch.write(Map.of(Child.JOB, Json.OWN.writeValueAsString(job)));
      List<String> flags =
          List.of(
              "-Xmx" + limits.heap(),
              "-Xss16m",
              "-XX:+UseSerialGC",
              "-Xms" + limits.heap(),
              // A deep scope needs the room for what lives long: its queue of states.
              "-XX:NewRatio=" + (quick ? 1 : 3),
              "-XX:+ExitOnOutOfMemoryError",
              // A quick scope is over before the optimising compiler has paid for its own work.
              "-XX:TieredStopAtLevel=" + (quick ? 1 : 4));
      Process child =
          scratch.start(
              scratch
                  .java(flags, Child.class, scratch.folder().toString())
                  .redirectErrorStream(true));
      String said = follow(child, label);
      Path answer = scratch.folder().resolve(Child.ANSWER);
      if (child.waitFor() != 0 || !Files.exists(answer)) {
        String cause =
            said.contains("OutOfMemoryError")
                ? "ran out of memory with a heap of " + limits.heap() + "; raise --heap"
                : "ended with status "
                    + child.exitValue()
                    + " and no result. "
                    + StringUtils.abbreviate(said, 600);
        throw new NoVerdict(label + ": TLC " + cause.strip());
      }
      return Json.OWN.readValue(answer.toFile(), Child.Answer.class);
    } catch (IOException e) {
      throw new NoVerdict(label + ": TLC could not be run: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }

  /** Passes on the child's progress until it ends, and gives whatever else it said. */
  private String follow(Process child, String label) throws IOException, InterruptedException {
    StringBuilder said = new StringBuilder();
    StopWatch watch = StopWatch.createStarted();
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      // Never a read that waits: a child that hangs must still meet the time limit.
      while (lines.ready() || !child.waitFor(50, TimeUnit.MILLISECONDS) || lines.ready()) {
        if (watch.getDuration().compareTo(limits.time()) > 0) {
          throw new NoVerdict(
              label + ": not finished after " + Words.time(limits.time()) + "; raise --timeout");
        }
        String line = lines.ready() ? lines.readLine() : "";
        if (line.startsWith(Child.PROGRESS)) {
          String[] counts = line.split(" ", 3);
          progress.running(
              label, Long.parseLong(counts[1]), Integer.parseInt(counts[2]), watch.getDuration());
        } else if (!line.isEmpty() && said.length() < 10_000) {
          said.append(line).append('\n');
        }
      }
    }
    return said.toString();
  }

  /** TLC says only that liveness fails. The end of its behaviour shows in which ways. */
  private static Exploration namingStalls(Exploration found, RuleSet rules) {
    List<Witnessed> named = new ArrayList<>();
    for (Witnessed each : found.findings()) {
      if (each.loopStart() < 0) {
        named.add(each);
        continue;
      }
      List<String> kinds =
          new Judge(rules).unsettled(each.history(0)).stream().map(Flaw::kind).toList();
      for (String kind : kinds.isEmpty() ? List.of("never-durable") : kinds) {
        Finding stall = new Finding(Finding.CAREFUL, each.finding().promise(), kind, "", "");
        named.add(
            new Witnessed(
                each.scope(), each.epochsOnly(), stall, each.witnesses(), each.loopStart()));
      }
    }
    return found.with(named, found.replayed(), found.mismatch());
  }

  private static String label(RuleSet rules, Scope scope) {
    return scope.name() + rules.under();
  }
}

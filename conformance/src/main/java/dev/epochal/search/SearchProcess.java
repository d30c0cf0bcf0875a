package dev.epochal.search;

import static java.util.Objects.requireNonNull;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.SharedTlc;
import dev.epochal.support.ChildJvm;
import dev.epochal.support.Json;
import dev.epochal.support.NoVerdict;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlcFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.commons.lang3.time.StopWatch;
import org.jspecify.annotations.Nullable;

/**
 * A child JVM in which TLC searches scopes, one after another. Each core has one. TLC runs with a
 * single worker, so that its paths are shortest and its counts repeatable.
 */
final class SearchProcess {
  private static final String PROGRESS = "progress ";
  private static final String FOUND = "found ";

  /**
   * One scope to search.
   *
   * @param twin the name of the Java engine's rules to compare, or null to compare none
   */
  record Job(
      Scope scope,
      @Nullable String twin,
      Set<String> memoized,
      boolean interpreted,
      long maxStates) {}

  /**
   * The result of a job, or else the reason why there is none.
   *
   * @param limited whether a limit stopped the search, and not an error in the rules
   * @param full whether that was the limit on states
   */
  record Answer(
      @Nullable Exploration found, String cause, String details, boolean limited, boolean full) {}

  private SearchProcess() {}

  /**
   * Has a child JVM search a scope, and passes on what it prints about its progress and findings.
   */
  static Answer run(
      Explorer explorer,
      RuleSet rules,
      Scope scope,
      @Nullable String twin,
      Set<String> memoized,
      long maxStates) {
    Job job = new Job(scope, twin, memoized, rules.spec().isInterpreted(), maxStates);
    String label = Explorer.label(rules, scope);
    Explorer.Limits limits = explorer.limits();
    AtomicReference<Optional<String>> inRule = new AtomicReference<>(Optional.empty());
    StopWatch watch = StopWatch.createStarted();
    Predicate<String> takesLine =
        line -> {
          if (line.startsWith(PROGRESS)) {
            String[] words = line.split(" ", 4);
            long states = Long.parseLong(words[1]);
            int depth = Integer.parseInt(words[2]);
            inRule.set(Optional.of(words[3]).filter(rule -> !rule.isEmpty()));
            explorer.progress().running(label, states, depth, watch.getDuration());
          } else if (line.startsWith(FOUND)) {
            String json = line.substring(FOUND.length());
            explorer.listener().accept(Json.read(json, Counterexample.class));
          }
          return line.startsWith(PROGRESS) || line.startsWith(FOUND);
        };
    try {
      return new ChildJvm(
              label, SearchProcess.class, flags(job, limits), limits.heap(), limits.time())
          .run(job, rules.files(scope), Answer.class, takesLine);
    } catch (NoVerdict limit) {
      Optional<String> rule = requireNonNull(inRule.get());
      if (rule.isEmpty()) {
        throw limit;
      }
      throw new NoVerdict(
          limit.getMessage() + ". It was last seen " + rules.evaluating(rule), limit);
    }
  }

  private static List<String> flags(Job job, Explorer.Limits limits) {
    boolean quick = job.scope().tier() == Scope.Tier.QUICK;
    return List.of(
        "-XX:+UseSerialGC",
        "-Xms" + limits.heap(),
        // A deep scope needs most of the heap for its long queue of states.
        "-XX:NewRatio=" + (quick ? 1 : 3),
        "-XX:MaxTenuringThreshold=1",
        // The quick tier is over before the JVM's optimising compiler has paid for its own work.
        "-XX:TieredStopAtLevel=" + (quick && !job.interpreted() ? 1 : 4),
        "-XX:ReservedCodeCacheSize=240m",
        // Only Linux has the next option, and other systems must ignore it.
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages");
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // A failure may leave TLC in any state, so the JVM then takes no further job. Reaching the
    // limit on states is no failure.
    ChildJvm.serve(
        Job.class, SearchProcess::explore, answer -> answer.found() != null || answer.full());
    Runtime.getRuntime().halt(0);
  }

  private static Answer explore(Job job, Path folder) {
    TransitionCollector collector =
        new TransitionCollector(
            job, found -> System.out.println(FOUND + Json.OWN.valueToTree(found)));
    Runnable report = () -> System.out.println(PROGRESS + collector.progress());
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Future<?> unused = timer.scheduleWithFixedDelay(report, 0, 500, TimeUnit.MILLISECONDS);
    try {
      Model model = new Model(folder, job.memoized(), job.interpreted());
      Exploration found = collector.result(SharedTlc.get().search(model, collector));
      return new Answer(found, "", "", false, false);
    } catch (TlcFailure failure) {
      return new Answer(
          null, String.valueOf(failure.getMessage()), failure.details(), false, false);
    } catch (NoVerdict limit) {
      return new Answer(null, String.valueOf(limit.getMessage()), "", true, collector.isFull());
    } finally {
      timer.shutdown();
    }
  }
}

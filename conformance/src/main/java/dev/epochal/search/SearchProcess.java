package dev.epochal.search;

import dev.epochal.engines.JavaEngine;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
import dev.epochal.model.SharedTlc;
import dev.epochal.support.ChildJvm;
import dev.epochal.support.Json;
import dev.epochal.support.NoVerdict;
import dev.epochal.tla.Model;
import dev.epochal.tla.Search;
import dev.epochal.tla.TlcFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicReference;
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
      @Nullable Exploration exploration,
      String cause,
      String details,
      boolean limited,
      boolean full) {}

  private SearchProcess() {}

  static Answer run(
      Job job, RuleSet rules, String label, Explorer.Limits limits, Progress progress) {
    AtomicReference<String> inRule = new AtomicReference<>("");
    try {
      return run(job, rules.files(job.scope()), label, limits, progress, inRule);
    } catch (NoVerdict limit) {
      Optional<String> rule = Optional.ofNullable(inRule.get()).filter(name -> !name.isEmpty());
      throw rule.isEmpty()
          ? limit
          : new NoVerdict(
              limit.getMessage() + ". It was last seen " + rules.evaluating(rule), limit);
    }
  }

  private static Answer run(
      Job job,
      Map<String, String> files,
      String label,
      Explorer.Limits limits,
      Progress progress,
      AtomicReference<String> inRule) {
    List<String> flags = flags(job, limits);
    StopWatch watch = StopWatch.createStarted();
    return new ChildJvm(label, SearchProcess.class, flags, limits.heap(), limits.time())
        .run(
            job,
            files,
            Answer.class,
            line -> {
              if (line.startsWith(PROGRESS)) {
                String[] counts = line.split(" ", 4);
                inRule.set(counts[3]);
                progress.running(
                    label,
                    Long.parseLong(counts[1]),
                    Integer.parseInt(counts[2]),
                    watch.getDuration());
              } else if (line.startsWith(FOUND)) {
                progress.found(Json.read(line.substring(FOUND.length()), Counterexample.class));
              }
              return line.startsWith(PROGRESS) || line.startsWith(FOUND);
            });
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
        Job.class, SearchProcess::explore, answer -> answer.exploration() != null || answer.full());
    Runtime.getRuntime().halt(0);
  }

  private static Answer explore(Job job, Path folder) {
    TransitionCollector collector =
        new TransitionCollector(
            job.scope(),
            job.twin() == null ? null : JavaEngine.twinOf(job.twin()).orElseThrow(),
            job.maxStates(),
            found -> System.out.println(FOUND + Json.OWN.valueToTree(found)));
    Timer timer = new Timer(true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            System.out.println(PROGRESS + collector.progress());
          }
        },
        0,
        500);
    try {
      StopWatch watch = StopWatch.createStarted();
      Search.End end =
          SharedTlc.get().search(new Model(folder, job.memoized(), job.interpreted()), collector);
      return new Answer(
          collector.result(end, watch.getDuration().toMillis()), "", "", false, false);
    } catch (TlcFailure failure) {
      return new Answer(
          null, String.valueOf(failure.getMessage()), failure.details(), false, false);
    } catch (NoVerdict limit) {
      return new Answer(null, String.valueOf(limit.getMessage()), "", true, collector.isFull());
    } finally {
      timer.cancel();
    }
  }
}

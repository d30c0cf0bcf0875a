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

/** A child JVM that explores scopes, one after another. */
final class SearchProcess {
  private static final String PROGRESS = "progress ";
  private static final String FOUND = "found ";

  /** The twin is a rule set's name, or null to compare no Java engine. */
  record Job(
      Scope scope,
      @Nullable String twin,
      Set<String> memoized,
      boolean interpreted,
      long maxStates) {}

  /**
   * An exploration, or else why there is none. It met a limit, or is full and met that of states.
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
        // A deep scope needs the room for what lives long: its queue of states.
        "-XX:NewRatio=" + (quick ? 1 : 3),
        "-XX:MaxTenuringThreshold=1",
        // The quick tier is over before the JVM's optimising compiler has paid for its own work.
        "-XX:TieredStopAtLevel=" + (quick && !job.interpreted() ? 1 : 4),
        "-XX:ReservedCodeCacheSize=240m",
        // Huge pages are for Linux alone.
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages");
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // What a failure leaves behind in TLC is not known. A search that is full ends in good order.
    ChildJvm.serve(
        Job.class, SearchProcess::explore, answer -> answer.exploration() != null || answer.full());
    Runtime.getRuntime().halt(0);
  }

  private static Answer explore(Job job, Path folder) {
    TransitionCollector survey =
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
            System.out.println(PROGRESS + survey.progress());
          }
        },
        0,
        500);
    try {
      StopWatch watch = StopWatch.createStarted();
      Search.End end =
          SharedTlc.get().search(new Model(folder, job.memoized(), job.interpreted()), survey);
      return new Answer(survey.result(end, watch.getDuration().toMillis()), "", "", false, false);
    } catch (TlcFailure failure) {
      return new Answer(
          null, String.valueOf(failure.getMessage()), failure.details(), false, false);
    } catch (NoVerdict limit) {
      return new Answer(null, String.valueOf(limit.getMessage()), "", true, survey.isFull());
    } finally {
      timer.cancel();
    }
  }
}

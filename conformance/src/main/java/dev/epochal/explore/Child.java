package dev.epochal.explore;

import dev.epochal.engines.JavaEngine;
import dev.epochal.spec.Scope;
import dev.epochal.support.Json;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.TextFile;
import dev.epochal.tlc.Model;
import dev.epochal.tlc.Search;
import dev.epochal.tlc.Tlc;
import dev.epochal.tlc.TlcFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.time.StopWatch;
import org.jspecify.annotations.Nullable;

/**
 * The child JVM that explores one scope. It reads a job from its folder and leaves an answer there.
 */
final class Child {
  static final String JOB = "job.json";
  static final String ANSWER = "answer.json";
  static final String PROGRESS = "progress ";

  /** The twin is a rule set's name, or null to compare no Java engine. */
  record Job(Scope scope, @Nullable String twin, Set<String> memoized, long maxStates) {}

  /** An exploration, or else why there is none. */
  record Answer(@Nullable Exploration exploration, String cause, String details) {}

  private Child() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Job job = Json.OWN.readValue(folder.resolve(JOB).toFile(), Job.class);
    Survey survey =
        new Survey(
            job.scope(),
            job.twin() == null ? null : JavaEngine.twinOf(job.twin()).orElseThrow(),
            job.maxStates());
    Thread reporter = new Thread(() -> report(survey));
    reporter.setDaemon(true);
    reporter.start();
    Answer answer;
    try {
      StopWatch watch = StopWatch.createStarted();
      Search.End end = Tlc.fresh().search(new Model(folder, job.memoized()), survey);
      answer = new Answer(survey.result(end, watch.getDuration().toMillis()), "", "");
    } catch (TlcFailure failure) {
      answer = new Answer(null, String.valueOf(failure.getMessage()), failure.details());
    } catch (NoVerdict limit) {
      answer = new Answer(null, String.valueOf(limit.getMessage()), "");
    }
    TextFile.write(folder.resolve(ANSWER), Json.OWN.writeValueAsString(answer));
    Runtime.getRuntime().halt(0);
  }

  /** Reports until nobody listens, which is how a child learns that its parent was killed. */
  private static void report(Survey survey) {
    while (!System.out.checkError()) {
      System.out.println(PROGRESS + survey.progress());
      LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
    }
    Runtime.getRuntime().halt(1);
  }
}

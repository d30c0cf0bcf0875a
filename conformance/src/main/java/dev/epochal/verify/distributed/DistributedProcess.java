package dev.epochal.verify.distributed;

import dev.epochal.engines.Decoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.model.Scope;
import dev.epochal.support.ChildJvm;
import dev.epochal.support.NoVerdict;
import dev.epochal.tla.Distributed;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlcFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs TLC's server, or one of its workers, in a child JVM. */
final class DistributedProcess {

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Answer WORKING = Answer.of("");

  /**
   * What the child JVM is to do.
   *
   * @param scope the scope that a server searches, or null for a worker
   * @param count how many workers a server waits for, or how many threads a worker runs
   */
  record Job(@Nullable Scope scope, String server, int port, String listen, int count) {}

  /**
   * What the child JVM reports back.
   *
   * @param calls the history at which TLC stopped, as scenario lines
   * @param failure why there is no result, or an empty string
   */
  record Answer(
      long states, List<Long> shares, boolean stopped, List<String> calls, String failure) {
    static Answer of(String failure) {
      return new Answer(0, List.of(), false, List.of(), failure);
    }
  }

  private DistributedProcess() {}

  /** Runs a job in a folder with these files, and passes on TLC's lines about its progress. */
  static Answer run(Job job, Map<String, String> files, String heap, Consumer<String> progress) {
    List<String> flags =
        List.of(
            "-XX:+UseParallelGC",
            "--add-exports=java.rmi/sun.rmi.server=ALL-UNNAMED",
            "--add-exports=java.rmi/sun.rmi.transport=ALL-UNNAMED");
    String label = job.scope() == null ? "the worker" : "the server";
    Predicate<String> takesLine =
        line -> {
          boolean isProgress = line.matches("(TLC server|TLC worker|Registration|Progress).*");
          if (isProgress) {
            progress.accept(line);
          }
          return isProgress;
        };
    Answer answer =
        new ChildJvm(label, DistributedProcess.class, flags, heap, ChronoUnit.FOREVER.getDuration())
            .run(job, files, Answer.class, takesLine);
    if (!answer.failure().isEmpty()) {
      throw new NoVerdict("TLC failed: " + answer.failure());
    }
    return answer;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // A worker's threads are still running here. They end its JVM once the server is done.
    if (!ChildJvm.serve(Job.class, DistributedProcess::work, answer -> false).equals(WORKING)) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static Answer work(Job job, Path folder) {
    InetSocketAddress server = new InetSocketAddress(job.server(), job.port());
    try {
      if (job.scope() != null) {
        return answer(
            Distributed.inThisJvm().serve(new Model(folder, Set.of(), true), server, job.count()),
            job.scope());
      }
      Distributed.inThisJvm()
          .work(server, InetAddress.getByName(job.listen()), job.count(), PATIENCE);
      return WORKING;
    } catch (IOException | RuntimeException e) {
      return Answer.of(e instanceof TlcFailure ? String.valueOf(e.getMessage()) : e.toString());
    }
  }

  private static Answer answer(Distributed.End end, Scope scope) {
    Decoder decoder = new Decoder(Numbering.of(scope));
    List<String> calls =
        end.trace().stream()
            .filter(state -> !state.get("step").isNil())
            .map(state -> decoder.move(state.get("mover").asInt(), state.get("step")))
            .map(CallSyntax::print)
            .toList();
    return new Answer(end.states(), end.shares(), !end.trace().isEmpty(), calls, "");
  }
}

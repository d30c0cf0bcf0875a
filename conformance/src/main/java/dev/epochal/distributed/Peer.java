package dev.epochal.distributed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.engines.Decoder;
import dev.epochal.engines.Numbering;
import dev.epochal.scenario.CallSyntax;
import dev.epochal.spec.Scope;
import dev.epochal.support.Json;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Orphan;
import dev.epochal.support.Scratch;
import dev.epochal.support.TextFile;
import dev.epochal.tlc.Distributed;
import dev.epochal.tlc.Model;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The child JVM that is TLC's server or one of its workers. */
final class Peer {
  private static final String JOB = "job.json";
  private static final String ANSWER = "answer.json";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /**
   * With a scope it serves, and otherwise it works.
   *
   * @param count the workers that a server waits for, or a worker's threads
   */
  record Job(@Nullable Scope scope, String server, int port, String listen, int count) {}

  /**
   * How it ended.
   *
   * @param calls the history at which TLC stopped, as scenario lines
   * @param failure why there is no result, or nothing
   */
  record Answer(
      long states, List<Long> shares, boolean stopped, List<String> calls, String failure) {
    static Answer of(String failure) {
      return new Answer(0, List.of(), false, List.of(), failure);
    }
  }

  private Peer() {}

  /** Runs a job beside these files, and passes on what TLC says until it prints a trace. */
  static Answer run(Job job, Map<String, String> files, String heap, Consumer<String> progress) {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(files);
      scratch.write(Map.of(JOB, Json.OWN.writeValueAsString(job)));
      List<String> flags =
          List.of(
              "-Xmx" + heap,
              "-Xss16m",
              "-XX:+UseParallelGC",
              "-XX:+ExitOnOutOfMemoryError",
              "--add-exports=java.rmi/sun.rmi.server=ALL-UNNAMED",
              "--add-exports=java.rmi/sun.rmi.transport=ALL-UNNAMED");
      Process child =
          scratch.start(
              scratch
                  .java(flags, Peer.class, scratch.folder().toString())
                  .redirectErrorStream(true));
      String last = "";
      try (BufferedReader lines = child.inputReader(UTF_8)) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          last = line.startsWith("\t") ? last : line;
          if (line.matches("(TLC server|TLC worker|Registration|Progress).*")) {
            progress.accept(line);
          }
        }
      }
      Path file = scratch.folder().resolve(ANSWER);
      if (child.waitFor() != 0 || !Files.exists(file)) {
        throw new NoVerdict("TLC ended with status " + child.exitValue() + ". " + last);
      }
      Answer answer = Json.OWN.readValue(file.toFile(), Answer.class);
      if (!answer.failure().isEmpty()) {
        throw new NoVerdict("TLC failed: " + answer.failure());
      }
      return answer;
    } catch (IOException e) {
      throw new NoVerdict("TLC could not be run: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Job job = Json.OWN.readValue(folder.resolve(JOB).toFile(), Job.class);
    Orphan.endWithParent();
    InetSocketAddress server = new InetSocketAddress(job.server(), job.port());
    Answer answer = Answer.of("");
    try {
      if (job.scope() == null) {
        Distributed.inThisJvm()
            .work(server, InetAddress.getByName(job.listen()), job.count(), PATIENCE);
      } else {
        Model model = new Model(folder, Set.of());
        answer = answer(Distributed.inThisJvm().serve(model, server, job.count()), job.scope());
      }
    } catch (RuntimeException e) {
      answer = Answer.of(e.toString().replaceFirst("^\\S*TlcFailure: ", ""));
    }
    TextFile.write(folder.resolve(ANSWER), Json.OWN.writeValueAsString(answer));
    // A worker's JVM ends by itself, when the server lets its threads go.
    if (job.scope() != null || !answer.failure().isEmpty()) {
      Runtime.getRuntime().halt(0);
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

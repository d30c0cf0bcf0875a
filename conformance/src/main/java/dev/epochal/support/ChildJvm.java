package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.StopWatch;

/**
 * A job in a JVM of its own, which ends with this one. Job and answer travel as JSON, in a folder
 * that the child works in.
 *
 * @param label what messages call the job
 * @param flags for the JVM, beside its heap
 * @param heap as -Xmx takes it
 */
public record ChildJvm(
    String label, Class<?> main, List<String> flags, String heap, Duration limit) {
  private static final String JOB = "job.json";
  private static final String ANSWER = "answer.json";

  /** Runs a job beside these files. The listener hears each line, and says if it was progress. */
  public <A> A run(
      Object job, Map<String, String> files, Class<A> answer, Predicate<String> listener) {
    List<String> all =
        new ArrayList<>(List.of("-Xmx" + heap, "-Xss16m", "-XX:+ExitOnOutOfMemoryError"));
    all.addAll(flags);
    try (Scratch scratch = Scratch.open()) {
      scratch.write(files);
      scratch.write(Map.of(JOB, Json.OWN.writeValueAsString(job)));
      Process child =
          scratch.start(
              scratch.java(all, main, scratch.folder().toString()).redirectErrorStream(true));
      String said = follow(child, listener);
      Path file = scratch.folder().resolve(ANSWER);
      if (child.waitFor() != 0 || !Files.exists(file)) {
        String cause =
            said.contains("OutOfMemoryError")
                ? "ran out of memory with a heap of " + heap + "; raise --heap"
                : "ended with status " + child.exitValue() + " and no result. " + said;
        throw new NoVerdict(label + ": TLC " + cause.strip());
      }
      return Json.OWN.readValue(file.toFile(), answer);
    } catch (IOException e) {
      throw new NoVerdict(label + ": TLC could not be run: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NoVerdict("interrupted", e);
    }
  }

  /** The child's side: does the job in its folder, and leaves the answer there. */
  public static <J, A> A serve(String[] arguments, Class<J> job, BiFunction<J, Path, A> work)
      throws IOException {
    endWithParent();
    Path folder = Path.of(arguments[0]);
    A answer = work.apply(Json.OWN.readValue(folder.resolve(JOB).toFile(), job), folder);
    TextFile.write(folder.resolve(ANSWER), Json.OWN.writeValueAsString(answer));
    return answer;
  }

  /** A parent writes nothing to its child, whose input therefore ends when the parent is killed. */
  public static void endWithParent() {
    Thread watcher =
        new Thread(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
              } catch (IOException e) {
                System.err.println(e.getMessage());
              }
              Runtime.getRuntime().halt(1);
            });
    watcher.setDaemon(true);
    watcher.start();
  }

  /** Passes on the child's lines until it ends, and gives the last that were not progress. */
  private String follow(Process child, Predicate<String> listener)
      throws IOException, InterruptedException {
    String said = "";
    StopWatch watch = StopWatch.createStarted();
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      // Never a read that waits: a child that hangs must still meet the time limit.
      while (lines.ready() || !child.waitFor(50, TimeUnit.MILLISECONDS) || lines.ready()) {
        if (watch.getDuration().compareTo(limit) > 0) {
          throw new NoVerdict(
              label + ": not finished after " + Words.time(limit) + "; raise --timeout");
        }
        String line = lines.ready() ? lines.readLine() : "";
        if (!line.isEmpty() && !listener.test(line) && !line.startsWith("\t")) {
          said = StringUtils.right(said + line + "\n", 600);
        }
      }
    }
    return said;
  }
}

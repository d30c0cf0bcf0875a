package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.StopWatch;

/**
 * A job in another JVM, which ends with this one. Job and answer travel as JSON, in a folder whose
 * name is a line of the child's input.
 *
 * @param label what messages call the job
 * @param flags for the JVM, beside its heap
 * @param heap as -Xmx takes it
 */
public record ChildJvm(
    String label, Class<?> main, List<String> flags, String heap, Duration limit) {
  private static final String JOB = "job.json";
  private static final String ANSWER = "answer.json";
  private static final String READY = "ready for another job";

  /** Runs a job beside these files. The listener hears each line, and says if it was progress. */
  public <A> A run(
      Object job, Map<String, String> files, Class<A> answer, Predicate<String> listener) {
    List<String> all =
        new ArrayList<>(List.of("-Xmx" + heap, "-Xss16m", "-XX:+ExitOnOutOfMemoryError"));
    all.addAll(flags);
    try (Scratch scratch = Scratch.open();
        WarmJvm child = WarmJvm.take(main, all)) {
      scratch.write(files);
      scratch.write(Map.of(JOB, Json.OWN.writeValueAsString(job)));
      child.tell(scratch.folder().toString());
      String said = follow(child, listener);
      Path file = scratch.folder().resolve(ANSWER);
      if (!child.isKept() && (child.process().waitFor() != 0 || !Files.exists(file))) {
        String cause =
            said.contains("OutOfMemoryError")
                ? "ran out of memory with a heap of " + heap + "; raise --heap"
                : "ended with status " + child.process().exitValue() + " and no result. " + said;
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

  /**
   * The child's side: does each job in its folder, and leaves the answer there. It gives the first
   * answer after which it is not fit for another job.
   */
  public static <J, A> A serve(Class<J> job, BiFunction<J, Path, A> work, Predicate<A> leavesFit)
      throws IOException, InterruptedException {
    BlockingQueue<String> folders = endWithParent();
    while (true) {
      Path folder = Path.of(folders.take());
      A answer = work.apply(Json.OWN.readValue(folder.resolve(JOB).toFile(), job), folder);
      TextFile.write(folder.resolve(ANSWER), Json.OWN.writeValueAsString(answer));
      if (!leavesFit.test(answer)) {
        return answer;
      }
      System.out.println(READY);
    }
  }

  /** Gives the lines that the parent writes. They end when it is killed, and so does this JVM. */
  public static BlockingQueue<String> endWithParent() {
    BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    Thread watcher =
        new Thread(
            () -> {
              try {
                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(lines::add);
              } finally {
                Runtime.getRuntime().halt(1);
              }
            });
    watcher.setDaemon(true);
    watcher.start();
    return lines;
  }

  /** Passes on the child's lines until its job ends, and gives the last that were not progress. */
  private String follow(WarmJvm child, Predicate<String> listener)
      throws IOException, InterruptedException {
    String said = "";
    StopWatch watch = StopWatch.createStarted();
    BufferedReader lines = child.process().inputReader(UTF_8);
    // Never a read that waits: a child that hangs must still meet the time limit.
    while (lines.ready() || !child.process().waitFor(10, TimeUnit.MILLISECONDS) || lines.ready()) {
      if (watch.getDuration().compareTo(limit) > 0) {
        throw new NoVerdict(
            label + ": not finished after " + Words.time(limit) + "; raise --timeout");
      }
      String line = lines.ready() ? lines.readLine() : "";
      if (line.equals(READY)) {
        child.keep();
        break;
      } else if (!line.isEmpty() && !listener.test(line) && !line.startsWith("\t")) {
        said = StringUtils.right(said + line + "\n", 600);
      }
    }
    return said;
  }
}

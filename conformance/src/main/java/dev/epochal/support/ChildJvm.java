package dev.epochal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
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
 * Runs a job in another JVM, which exits when this one does. The job and its answer are JSON files
 * in a temporary folder, and the child reads that folder's name from its standard input.
 *
 * @param label the name of the job in messages
 * @param flags the JVM's flags, other than the heap size
 * @param heap the heap size, as -Xmx takes it
 */
public record ChildJvm(
    String label, Class<?> main, List<String> flags, String heap, Duration limit) {
  private static final String JOB = "job.json";
  private static final String ANSWER = "answer.json";
  private static final String READY = "ready for another job";

  /**
   * Runs a job in a folder that holds the given files. The listener gets each line that the child
   * prints, and returns whether it was a progress line. The other lines are quoted if the child
   * fails.
   */
  public <A> A run(
      Object job, Map<String, String> files, Class<A> answer, Predicate<String> listener) {
    List<String> all =
        new ArrayList<>(List.of("-Xmx" + heap, "-Xss16m", "-XX:+ExitOnOutOfMemoryError"));
    all.addAll(flags);
    try (Scratch scratch = Scratch.open();
        PooledJvm child = PooledJvm.take(main, all)) {
      scratch.write(files);
      scratch.write(Map.of(JOB, Json.OWN.writeValueAsString(job)));
      // If the child has died this write fails silently, and its exit status is reported below.
      new PrintWriter(child.process.outputWriter(UTF_8), true).println(scratch.folder());
      String output = follow(child, listener);
      Path file = scratch.folder().resolve(ANSWER);
      if (!child.reusable && (child.process.waitFor() != 0 || !Files.exists(file))) {
        String cause =
            output.contains("OutOfMemoryError")
                ? "ran out of memory with a heap of " + heap + "; raise --heap"
                : "ended with status " + child.process.exitValue() + " and no result. " + output;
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
   * The child's main loop: runs each job, and writes the answer into the job's folder. It returns
   * the first answer after which {@code reusable} says that this JVM cannot be reused.
   */
  public static <J, A> A serve(Class<J> job, BiFunction<J, Path, A> work, Predicate<A> reusable)
      throws IOException, InterruptedException {
    BlockingQueue<String> folders = endWithParent();
    while (true) {
      Path folder = Path.of(folders.take());
      A answer = work.apply(Json.OWN.readValue(folder.resolve(JOB).toFile(), job), folder);
      TextFile.write(folder.resolve(ANSWER), Json.OWN.writeValueAsString(answer));
      if (!reusable.test(answer)) {
        return answer;
      }
      System.out.println(READY);
    }
  }

  /**
   * Returns the lines that the parent writes, and halts this JVM when they end. That way a killed
   * parent leaves no child behind.
   */
  public static BlockingQueue<String> endWithParent() {
    BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Thread watcher =
        new Thread(
            () -> {
              try {
                parent.lines().forEach(lines::add);
              } finally {
                Runtime.getRuntime().halt(1);
              }
            });
    watcher.setDaemon(true);
    watcher.start();
    return lines;
  }

  /**
   * Passes the child's output to the listener until the job ends. Returns the last lines that were
   * not progress, for use in an error message.
   */
  private String follow(PooledJvm child, Predicate<String> listener)
      throws IOException, InterruptedException {
    String output = "";
    StopWatch watch = StopWatch.createStarted();
    BufferedReader lines = child.process.inputReader(UTF_8);
    // A blocking read would let a hung child escape the time limit, so this loop polls.
    while (lines.ready() || !child.process.waitFor(10, TimeUnit.MILLISECONDS) || lines.ready()) {
      if (watch.getDuration().compareTo(limit) > 0) {
        throw new NoVerdict(
            label + ": not finished after " + Words.time(limit) + "; raise --timeout");
      }
      String line = lines.ready() ? lines.readLine() : "";
      if (line.equals(READY)) {
        child.reusable = true;
        break;
      } else if (!line.isEmpty() && !listener.test(line) && !line.startsWith("\t")) {
        output = StringUtils.right(output + line + "\n", 600);
      }
    }
    return output;
  }
}

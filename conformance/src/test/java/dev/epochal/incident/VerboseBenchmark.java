package dev.epochal.incident;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Op;
import dev.epochal.history.Move;
import dev.epochal.report.Report;
import dev.epochal.report.Status;
import dev.epochal.support.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;

/**
 * Times validate on 1 GB of mongod's logs with 100,000 lines of WiredTiger's, and on the same steps
 * as JSON Lines. Each gets a JVM of its own with a heap of 512 MB.
 */
public final class VerboseBenchmark {
  private static final int RELEVANT = 100_000;
  private static final long BYTES = 1_000_000_000L;

  private VerboseBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length > 0) {
      Report report = Logs.VALIDATION.run(Stream.of(arguments).map(Path::of).toList(), false);
      Validate.validState(report.status() == Status.NOTHING_NEW, "%s", report);
      return;
    }
    List<Move> moves = new ArrayList<>();
    List<ObjectNode> recorded = new ArrayList<>();
    new CarefulRun(
            1,
            1_000,
            (move, line) -> {
              if (move.call().op() != Op.WRITE && line.path("outcome").asText().equals("ok")) {
                moves.add(move);
                recorded.add(line);
              }
            })
        .run(RELEVANT / 4, 200, 100);
    VerboseLogs logs = new VerboseLogs(VerboseLogs.Style.MONGOD).onTheJavaEngine(moves);
    int lines = logs.files.values().stream().mapToInt(List::size).sum();
    Validate.validState(lines >= RELEVANT, "only %d lines", lines);
    try (Scratch scratch = Scratch.open()) {
      Path jsonl = scratch.folder().resolve("run.jsonl");
      Files.write(jsonl, recorded.stream().map(Object::toString).toList());
      List<String> files = new ArrayList<>();
      for (Map.Entry<String, List<String>> file : logs.files.entrySet()) {
        files.add(padded(scratch.folder().resolve(file.getKey()), file.getValue(), lines));
      }
      double plain = seconds(scratch, List.of(jsonl.toString()));
      double verbose = seconds(scratch, files);
      System.out.printf(
          "%,d steps: %.1f s as JSON Lines, %.1f s as %,d lines in 1 GB of mongod's: %.2f times%n",
          moves.size(), plain, verbose, lines, verbose / plain);
    }
  }

  private static String padded(Path file, List<String> own, int lines) throws IOException {
    String noise =
        (VerboseLogs.NOISE + "\n").repeat((int) (BYTES / lines / VerboseLogs.NOISE.length()));
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      own.forEach(line -> out.append(line).append('\n').append(noise));
    }
    return file.toString();
  }

  private static double seconds(Scratch scratch, List<String> files)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    ProcessBuilder child =
        scratch.java(
            List.of("-XX:+UseSerialGC", "-Xmx512m"),
            VerboseBenchmark.class,
            files.toArray(String[]::new));
    Validate.validState(scratch.start(child.inheritIO()).waitFor() == 0);
    return (System.nanoTime() - start) / 1e9;
  }
}

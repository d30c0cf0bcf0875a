package dev.epochal.maintain.bench;

import dev.epochal.report.Report;
import dev.epochal.report.Section;
import dev.epochal.report.Status;
import dev.epochal.support.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Collects the times and words the report. A missed target does not fail the command. */
final class Measures {
  private static final String MET = "met";

  private final Consumer<String> progress;
  private final List<List<Object>> measures = new ArrayList<>();
  private final List<List<Object>> runs = new ArrayList<>();

  Measures(Consumer<String> progress) {
    this.progress = progress;
  }

  Duration note(String run, Duration time) {
    progress.accept(run + ": " + Words.time(time));
    runs.add(Section.row(run, time));
    return time;
  }

  void compare(String measure, Duration time, Duration against, double target) {
    double ratio = (double) time.toNanos() / against.toNanos();
    add(measure, Words.time(time), Words.time(against), ratio, target, met(ratio, target));
  }

  void add(String measure, String time, String against, double ratio, double target, String end) {
    measures.add(Section.row(measure, time, against, decimal(ratio), decimal(target), end));
  }

  private static String decimal(double ratio) {
    return String.format(Locale.ROOT, "%.3f", ratio);
  }

  static String met(double ratio, double target) {
    return ratio <= target ? MET : "MISSED";
  }

  Report report() {
    long met = measures.stream().filter(row -> row.contains(MET)).count();
    String targets = Words.count(measures.size(), "target");
    String cores = Words.count(Runtime.getRuntime().availableProcessors(), "core");
    List<String> columns = List.of("measure", "time", "against", "ratio", "at most", "target");
    return new Report(
        "bench",
        Status.NOTHING_NEW,
        "Met %d of %s, in one run on %s.".formatted(met, targets, cores),
        List.of(
            Section.of("measures", "Measures").table(columns, measures.stream()),
            Section.of("runs", "Runs").table(List.of("run", "wall time"), runs.stream())));
  }
}

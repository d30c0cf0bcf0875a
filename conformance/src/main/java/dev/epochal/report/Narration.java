package dev.epochal.report;

import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.ScenarioWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A trace as numbered lines, each with what it changed in a queue or in shared storage. */
final class Narration {
  /** A line is marked if its step breaks something, or is where two rule sets differ. */
  record Line(String text, boolean marked) {}

  private Narration() {}

  static List<Line> of(Story story) {
    Trace trace = story.trace();
    List<String> calls = trace.events().stream().map(ScenarioWriter::line).toList();
    int width = Math.min(52, calls.stream().mapToInt(String::length).max().orElse(0));
    int firstDifference = story.firstDifference();
    Remarks changes = new Remarks();
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      Trace.Event event = trace.events().get(i);
      if (trace.loopStart().orElse(-1) == i) {
        lines.add(new Line("     (these steps repeat for ever:)", false));
      }
      List<String> remarks =
          new ArrayList<>(
              event.changes() != null
                  ? event.changes()
                  : changes.onSpecStep(event.move(), event.observed()));
      List<String> marks = marks(story, i, i == firstDifference);
      if (!marks.isEmpty()) {
        remarks.add("<- " + String.join("; ", marks));
      }
      String call = StringUtils.rightPad(calls.get(i), width);
      String line = "%3d  %s  %s".formatted(i + 1, call, String.join("   ", remarks));
      lines.add(new Line(line.stripTrailing(), !marks.isEmpty()));
    }
    if (trace.loopStart().orElse(-1) == calls.size()) {
      lines.add(new Line("     (the client has no call left that changes anything)", false));
    }
    return lines;
  }

  /** The obligations and the promises that a step breaks. */
  static List<String> faults(Trace.Event event) {
    return Stream.concat(
            event.breaches().stream().map(obligation -> "lapse: " + obligation),
            event.flaws().stream().map(flaw -> "breaks " + flaw.promise()).distinct())
        .toList();
  }

  private static List<String> marks(Story story, int index, boolean isFirstDifference) {
    Trace.Event event = story.trace().events().get(index);
    Story base = story.base();
    List<String> marks = new ArrayList<>(faults(event));
    if (base != null && index < base.trace().events().size()) {
      Observation other = base.trace().events().get(index).observed();
      if (!other.result().equals(event.observed().result())) {
        marks.add("under " + story.baseName() + ": " + other.result());
      } else if (isFirstDifference) {
        marks.add("first difference from " + story.baseName());
      }
    }
    return marks;
  }
}

package dev.epochal.report;

import static java.util.Objects.requireNonNullElse;

import dev.epochal.engine.NodeState;
import dev.epochal.history.Observation;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.ScenarioWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A trace as numbered lines, each with what it changed in a queue or in shared storage. */
final class Narration {
  /** It is marked if its step breaks something, or is where two rule sets differ. */
  record Line(String text, boolean marked) {}

  private Narration() {}

  static List<Line> of(Story story) {
    Trace trace = story.trace();
    List<String> calls = trace.events().stream().map(ScenarioWriter::line).toList();
    int width = Math.min(52, calls.stream().mapToInt(String::length).max().orElse(0));
    int parting = story.parting();
    Map<String, Observation> latest = new HashMap<>();
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      Trace.Event event = trace.events().get(i);
      if (trace.loopStart().orElse(-1) == i) {
        lines.add(new Line("     (these steps repeat for ever:)", false));
      }
      List<String> remarks = changes(latest.put(event.move().node(), event.observed()), event);
      Optional<String> marks = marks(event, story, i, i == parting);
      marks.ifPresent(remarks::add);
      lines.add(
          new Line(
              "%3d  %s  %s"
                  .formatted(
                      i + 1, StringUtils.rightPad(calls.get(i), width), String.join("   ", remarks))
                  .stripTrailing(),
              marks.isPresent()));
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

  private static List<String> changes(@Nullable Observation before, Trace.Event event) {
    NodeState old = before == null ? null : before.node();
    NodeState node = event.observed().node();
    List<String> changes = new ArrayList<>(requireNonNullElse(event.changes(), List.of()));
    if (node == null) {
      return changes;
    }
    if (!node.queue().equals(old == null ? Map.of() : old.queue())) {
      changes.add(Remark.onQueue(new TreeMap<>(node.queue())));
    }
    if (old != null) {
      Remark.onCheckpoint(event.move(), old, event.observed(), !old.last().equals(node.last()))
          .ifPresent(changes::add);
    }
    return changes;
  }

  private static Optional<String> marks(Trace.Event event, Story story, int index, boolean parts) {
    Trace base = story.base();
    List<String> marks = new ArrayList<>(faults(event));
    if (base != null && index < base.events().size()) {
      Observation other = base.events().get(index).observed();
      if (!other.result().equals(event.observed().result())) {
        marks.add("under " + story.baseName() + ": " + other.result());
      } else if (parts) {
        marks.add("first difference from " + story.baseName());
      }
    }
    return marks.isEmpty() ? Optional.empty() : Optional.of("<- " + String.join("; ", marks));
  }
}

package dev.epochal.report;

import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.history.Fields;
import dev.epochal.history.Observation;
import dev.epochal.history.Schema;
import dev.epochal.history.Trace;
import dev.epochal.history.scenario.CallSyntax;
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
    List<String> changes = new ArrayList<>();
    NodeState old = before == null ? null : before.node();
    NodeState node = event.observed().node();
    if (node == null) {
      return changes;
    }
    if (!node.queue().equals(old == null ? Map.of() : old.queue())) {
      changes.add("queue: " + queue(node));
    }
    if (old != null
        && Schema.of(event.move()).whole() == Op.CHECKPOINT
        && node.checkpointing() == null
        && (old.modified() || !old.last().equals(node.last()))
        && node.role() == Role.LEADER
        && event.observed().outcome() == Outcome.Kind.OK) {
      changes.add("shared: " + checkpoint(event.observed().shared()));
    } else if (Schema.of(event.move()).whole() == Op.PICKUP
        && old != null
        && !old.last().equals(node.last())) {
      changes.add("adopted: " + checkpoint(node.last()));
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

  private static String queue(NodeState node) {
    String entries =
        new TreeMap<>(node.queue())
            .entrySet().stream()
                .flatMap(
                    table ->
                        table.getValue().stream()
                            .map(
                                entry ->
                                    entry.kind()
                                        + " "
                                        + CallSyntax.name(table.getKey())
                                        + (entry.epoch() == Epochs.UNPUBLISHED
                                            ? " unpublished"
                                            : " @" + Epochs.format(entry.epoch()))))
                .collect(joining(", "));
    return entries.isEmpty() ? "empty" : StringUtils.abbreviate(entries, 160);
  }

  private static String checkpoint(Checkpoint checkpoint) {
    String tables =
        new TreeMap<>(checkpoint.tables())
            .entrySet().stream()
                .map(
                    table ->
                        CallSyntax.name(table.getKey())
                            + (table.getValue().rows().isEmpty()
                                ? ""
                                : " rows " + Fields.rows(table.getValue().rows())))
                .collect(joining(", "));
    return "epoch "
        + Epochs.format(checkpoint.epoch())
        + ", "
        + (tables.isEmpty() ? "no tables" : StringUtils.abbreviate(tables, 160));
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A guess at a line that is missing from a log, with the steps that the log would show if it were
 * there.
 *
 * @param after the step beside which the line would stand
 * @param what what the line would do, as part of a sentence
 * @param instead the steps that replace {@code after}
 */
record LostLine(Event after, String what, List<Event> instead) {
  private static final int MAX_GUESSES = 3;

  /**
   * Returns every guess for these nodes. Their steps must include the ones that were begun and
   * never completed.
   */
  static List<LostLine> candidates(List<List<Event>> nodes) {
    Map<String, Set<Long>> epochs = new HashMap<>();
    for (Event event : nodes.stream().flatMap(List::stream).toList()) {
      if (event.is(Op.PUBLISH)) {
        epochs.computeIfAbsent(event.table(), unused -> new HashSet<>()).add(event.call.value());
      }
    }
    List<LostLine> lost = new ArrayList<>();
    for (List<Event> node : nodes) {
      Map<String, Event> nextOfTable = new HashMap<>();
      long[] stable = stableEpochs(node);
      long nextStable = 0;
      for (int i = node.size() - 1; i >= 0; i--) {
        Event event = node.get(i);
        Marks marks = event.call.marks();
        nextStable = marks.stableEpoch().orElse(nextStable);
        Event next = event.call.table() == null ? null : nextOfTable.put(event.call.table(), event);
        if (!event.happened) {
          lost.add(new LostLine(event, "completes the step begun at", List.of(event.completed())));
        } else if (event.isOperation()
            && stable[i] != 0
            && (next == null || !next.is(Op.PUBLISH))) {
          Set<Long> known = epochs.getOrDefault(event.call.table(), Set.of());
          lost.addAll(ofUnpublished(event, known, stable[i], nextStable));
        } else if (marks.stepDownTs().isPresent() && marks.stepDownEpoch().isEmpty()) {
          lost.addAll(ofBoundary(event, stable[i], nextStable));
        } else if (stable[i] == 0 && (event.readsCheckpoint() || event.is(Op.OPEN_FOLLOWER))) {
          Call set = Call.set(Marks.EMPTY.withStableEpoch(Math.max(1, event.epoch)));
          lost.add(following(event, "sets the stable epoch after", set));
        }
      }
    }
    return lost;
  }

  List<Event> restoredIn(List<Event> node) {
    return node.stream()
        .flatMap(event -> (event.equals(after) ? instead : List.of(event)).stream())
        .toList();
  }

  String sentence() {
    return " A lost line would explain it: one that " + what + " " + after.place + ".";
  }

  /**
   * Guesses that an operation was published or cancelled. The epoch may be one that the table has
   * on any node, or the lowest or highest that this node's stable epochs allow.
   */
  private static List<LostLine> ofUnpublished(
      Event operation, Set<Long> known, long stable, long nextStable) {
    Set<Long> epochs = new LinkedHashSet<>();
    known.stream()
        .filter(epoch -> Long.compareUnsigned(epoch, stable) > 0)
        .sorted(Long::compareUnsigned)
        .limit(MAX_GUESSES)
        .forEach(epochs::add);
    LongStream.of(stable + 1, nextStable).filter(epoch -> epoch != 0).forEach(epochs::add);
    String table = operation.table();
    String name = Words.printable(table, 80);
    List<LostLine> lost = new ArrayList<>();
    for (long epoch : epochs) {
      lost.add(following(operation, "publishes " + name + " after", Call.publish(table, epoch)));
    }
    if (operation.is(Op.CREATE)) {
      lost.add(following(operation, "cancels the create of " + name + " at", Call.drop(table)));
    }
    return lost;
  }

  private static List<LostLine> ofBoundary(Event set, long stable, long nextStable) {
    return LongStream.of(stable, nextStable)
        .filter(epoch -> epoch != 0)
        .mapToObj(epoch -> set.with(Call.set(set.call.marks().withStepDownEpoch(epoch))))
        .map(whole -> new LostLine(set, "gives the epoch of the boundary at", List.of(whole)))
        .toList();
  }

  private static LostLine following(Event event, String what, Call call) {
    return new LostLine(event, what, List.of(event, event.with(call)));
  }

  /** Returns the node's stable epoch after each of its steps. */
  private static long[] stableEpochs(List<Event> node) {
    long[] epochs = new long[node.size()];
    long epoch = 0;
    for (int i = 0; i < epochs.length; i++) {
      Event event = node.get(i);
      epoch = event.is(Op.CLOSE) ? 0 : event.call.marks().stableEpoch().orElse(epoch);
      epochs[i] = epoch;
    }
    return epochs;
  }
}

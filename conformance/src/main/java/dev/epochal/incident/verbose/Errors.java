package dev.epochal.incident.verbose;

import dev.epochal.history.Decision;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects every error in the logs, even where the steps around it cannot be rebuilt. */
public final class Errors {
  private static final int MAX_QUOTE = 300;

  /**
   * A refusal or a panic that is one of the spec's guards, with the lines of any queue dump that
   * came with it.
   */
  public record Known(Place place, String text, Decision decision, List<String> dumpLines) {
    public Optional<QueueDump> dump() {
      return QueueDump.in(String.join("\n", dumpLines));
    }
  }

  /** An error that is none of the spec's guards. */
  public record Unknown(Place place, String text) {
    @Override
    public String toString() {
      return place + ": the node logs an error that the model cannot explain: " + text;
    }
  }

  private final List<Known> known = new ArrayList<>();
  private final Map<String, Unknown> firstOfFile = new LinkedHashMap<>();

  /**
   * Adds an error from a line that is not a complete WiredTiger message, and so belongs to no run
   * of a process.
   */
  void add(Place place, String text) {
    GuardMessage.in(text)
        .map(GuardMessage::decision)
        .filter(decision -> !decision.isAWait())
        .ifPresentOrElse(
            decision -> addKnown(place, text, decision), () -> addUnknown(place, text));
  }

  Known addKnown(Place place, String text, Decision decision) {
    Known failure = new Known(place, Words.printable(text, MAX_QUOTE), decision, new ArrayList<>());
    known.add(failure);
    return failure;
  }

  void addUnknown(Place place, String text) {
    firstOfFile.merge(
        place.file(),
        new Unknown(place, Words.printable(text, MAX_QUOTE)),
        (old, now) -> now.place.precedes(old.place) ? now : old);
  }

  public List<Known> known() {
    return known;
  }

  /** Returns the first unknown error of each file. */
  public List<Unknown> unknown() {
    return List.copyOf(firstOfFile.values());
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.history.Decision;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every error in the logs, whether or not the steps around it can be followed. */
public final class Errors {
  private static final int MAX_QUOTE = 300;

  /** A refusal or a death that the model has, with the lines of the dump beside it. */
  public record Known(Place place, String text, Decision decision, List<String> dumpLines) {
    public Optional<QueueDump> dump() {
      return QueueDump.in(String.join("\n", dumpLines));
    }
  }

  /** An error that the model does not have. */
  public record Unknown(Place place, String text) {
    @Override
    public String toString() {
      return place + ": the node logs an error that the model cannot explain: " + text;
    }
  }

  private final List<Known> known = new ArrayList<>();
  private final Map<String, Unknown> firstOfFile = new LinkedHashMap<>();

  /** An error on a line that is no whole message, and so belongs to no run. */
  void add(Place place, String text) {
    Failure.in(text)
        .map(Failure::decision)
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

  /** The first of each file. */
  public List<Unknown> unknown() {
    return List.copyOf(firstOfFile.values());
  }
}

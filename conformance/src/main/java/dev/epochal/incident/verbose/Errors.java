package dev.epochal.incident.verbose;

import dev.epochal.engine.Outcome;
import dev.epochal.history.Decision;
import dev.epochal.incident.log.Line;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects every error in the logs, even where the steps around it cannot be rebuilt. */
public final class Errors {
  private static final int MAX_QUOTE = 300;

  /**
   * A refusal or a panic that is one of the spec's guards, with the lines of any queue dump that
   * came with it.
   */
  public record Known(Line place, String text, Decision decision, List<String> dumpLines) {
    boolean isDeath() {
      return decision.outcome() == Outcome.Kind.PANIC;
    }

    @Override
    public String toString() {
      String what = isDeath() ? "dies of " : "refuses a call because of ";
      return place + ": the node " + what + decision.guard() + ".";
    }
  }

  final List<Known> known = new ArrayList<>();

  private record Unknown(Line place, String sentence) {}

  /** For each file, the first error that is none of the spec's guards. */
  private final Map<String, Unknown> firstOfFile = new LinkedHashMap<>();

  /**
   * Adds an error from a line that is not a complete WiredTiger message, and so belongs to no run
   * of a process.
   */
  void add(Line place, String text) {
    Decision decision = GuardMessage.in(text).map(GuardMessage::decision).orElse(null);
    if (decision == null || decision.isAWait()) {
      addUnknown(place, text);
    } else {
      addKnown(place, text, decision);
    }
  }

  Known addKnown(Line place, String text, Decision decision) {
    Known failure = new Known(place, Words.printable(text, MAX_QUOTE), decision, new ArrayList<>());
    known.add(failure);
    return failure;
  }

  void addUnknown(Line place, String text) {
    String sentence = place + ": the node logs an error that the model cannot explain: ";
    firstOfFile.merge(
        place.file(),
        new Unknown(place, sentence + Words.printable(text, MAX_QUOTE)),
        (old, now) -> now.place.precedes(old.place) ? now : old);
  }

  /** Returns the first death, or else the first refusal, or null if there is neither. */
  public @Nullable Known gravest() {
    return known.stream().min(Comparator.comparing(failure -> !failure.isDeath())).orElse(null);
  }

  /** Returns a sentence on the first unknown error of each file. */
  public Stream<String> unknown() {
    return firstOfFile.values().stream().map(Unknown::sentence);
  }

  /** An unknown error before a line. It may have left the node in a state outside the model. */
  public Optional<String> unknownBefore(Line line) {
    return Optional.ofNullable(firstOfFile.get(line.file()))
        .filter(error -> error.place.precedes(line))
        .map(Unknown::sentence);
  }
}

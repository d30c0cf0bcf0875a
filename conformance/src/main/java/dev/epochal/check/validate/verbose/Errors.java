package dev.epochal.check.validate.verbose;

import dev.epochal.history.Decision;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Every error in the logs, whether or not the steps around it can be followed. */
public final class Errors {
  private static final Pattern DEATH =
      Pattern.compile("must exit and restart|library panic|assertion failed|aborting WiredTiger");
  private static final int MAX_QUOTE = 300;

  /** A refusal or a death that the model has, with the lines of the dump beside it. */
  public record Known(Place place, Decision decision, List<String> dumpLines) {
    public Optional<QueueDump> dump() {
      return QueueDump.in(String.join("\n", dumpLines));
    }
  }

  /** An error that the model does not have. */
  public record Unknown(Place place, String text) {
    @Override
    public String toString() {
      return place + ": the node logs an error that the model does not have: " + text;
    }
  }

  final List<Known> known = new ArrayList<>();

  /** The first of each file. */
  final List<Unknown> unknown = new ArrayList<>();

  static boolean isDeath(Message message) {
    return DEATH.matcher(message.text()).find();
  }

  void addUnknown(Place place, String text) {
    if (unknown.stream().noneMatch(earlier -> earlier.place.file().equals(place.file()))) {
      unknown.add(new Unknown(place, Words.printable(text, MAX_QUOTE)));
    }
  }

  public List<Known> known() {
    return known;
  }

  public List<Unknown> unknown() {
    return unknown;
  }
}

package dev.epochal.check.validate.verbose;

import dev.epochal.check.validate.verbose.Saying.Said;
import dev.epochal.engine.Op;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the pickups of one node. One that fails is undone, and counts for nothing. */
final class Pickups {
  private static final Pattern DETAIL =
      Pattern.compile(", timestamp=(\\d+) .*? schema_epoch=(\\d+)");

  private final Steps steps;
  private @Nullable Said started;
  private @Nullable Event merging;
  private int completed;

  /** The first one that was completed. */
  @Nullable Event first;

  Pickups(Steps steps) {
    this.steps = steps;
  }

  /** Whether the node has completed just one. */
  boolean isAtItsFirst() {
    return completed == 1;
  }

  void start(Said said) {
    started = said;
    merging = null;
  }

  /** A pickup takes effect under the schema lock, which its first message precedes. */
  Event merging(Message message) {
    if (started == null) {
      throw Gap.before(message, "is in a pickup that no line starts");
    } else if (steps.leads) {
      throw Gap.before(message, "picks up a checkpoint while it leads");
    } else if (merging == null) {
      Place place = started.message().place();
      Matcher detail = DETAIL.matcher(started.text(2));
      if (!detail.lookingAt()) {
        throw Gap.before(started.message(), "picks up a checkpoint, and no line gives its epoch", Gap.Missing.DETAIL);
      }
      merging = steps.start(message, Op.PICKUP);
      merging.lsn = started.number(1);
      merging.ts = Saying.number(place, detail.group(1));
      merging.epoch = Saying.number(place, detail.group(2));
    }
    return merging;
  }

  void finish(Message message) {
    Event done = merging(message);
    done.place = message.place();
    done.happened = true;
    completed++;
    first = first == null ? done : first;
    started = null;
    merging = null;
  }
}

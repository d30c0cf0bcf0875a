package dev.epochal.incident.verbose;

import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.Saying.Said;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the pickups of one node. One that fails is undone, and counts for nothing. */
final class Pickups {
  private static final Pattern DETAIL =
      Pattern.compile(", timestamp=(\\d+) .*? schema_epoch=(\\d+)");

  private final Steps steps;
  private @Nullable Message started;

  /** The step of the one under way, from the message that gives its checkpoint. */
  private @Nullable Event pickup;

  private boolean merging;
  private int completed;
  private boolean reconfigured;

  /** The first one that was completed. */
  @Nullable Event first;

  Pickups(Steps steps) {
    this.steps = steps;
  }

  /** Whether the node has completed just one, which may have been a part of its open. */
  boolean mayAllBeOfTheOpen() {
    return completed == 1 && !reconfigured;
  }

  void start(Said said) {
    started = said.message();
    reconfigured |= started.session().endsWith("reconfigure");
    merging = false;
    pickup = null;
    Matcher detail = DETAIL.matcher(said.text(2));
    if (detail.lookingAt()) {
      pickup = steps.start(started, Op.PICKUP);
      pickup.lsn = said.number(1);
      pickup.ts = Saying.number(started.place(), detail.group(1));
      pickup.epoch = Saying.number(started.place(), detail.group(2));
    }
  }

  /** A pickup takes effect under the schema lock, which its first messages precede. */
  Event merging(Message message) {
    if (started == null) {
      throw Gap.before(message, "is in a pickup that no line starts");
    } else if (steps.leads) {
      throw Gap.before(message, "picks up a checkpoint while it leads");
    } else if (pickup == null) {
      throw Gap.before(
          started, "picks up a checkpoint, and no line gives its epoch", Gap.Missing.DETAIL);
    } else if (!merging) {
      merging = true;
      steps.postpone(pickup, message);
    }
    return pickup;
  }

  void finish(Message message) {
    Event done = merging(message);
    done.place = message.place();
    done.happened = true;
    completed++;
    first = first == null ? done : first;
    started = null;
  }
}

package dev.epochal.incident.verbose;

import dev.epochal.engine.Op;
import dev.epochal.incident.verbose.MessagePattern.Match;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds the pickups of one node. WiredTiger undoes a pickup that fails, so only completed ones
 * count.
 */
final class PickupTracker {
  private static final Pattern DETAIL =
      Pattern.compile(", timestamp=(\\d+) .*? schema_epoch=(\\d+)");

  private final Steps steps;
  private @Nullable Message started;

  /** The pickup in progress. It is null until a message gives the details of its checkpoint. */
  private @Nullable Event pickup;

  private boolean merging;
  private int completed;
  private boolean reconfigured;

  /** The first pickup that was completed. */
  @Nullable Event first;

  PickupTracker(Steps steps) {
    this.steps = steps;
  }

  /**
   * Whether the node has completed exactly one pickup, and that one may have been part of opening
   * the node.
   */
  boolean mayAllBeOfTheOpen() {
    return completed == 1 && !reconfigured;
  }

  void start(Match match) {
    started = match.message();
    reconfigured |= started.session().endsWith("reconfigure");
    merging = false;
    pickup = null;
    Matcher detail = DETAIL.matcher(match.text(2));
    if (detail.lookingAt()) {
      pickup = steps.start(started, Op.PICKUP);
      pickup.lsn = match.number(1);
      pickup.ts = MessagePattern.number(started.place(), detail.group(1));
      pickup.epoch = MessagePattern.number(started.place(), detail.group(2));
    }
  }

  /**
   * Returns the pickup in progress, at a message that is logged under the schema lock. The first
   * such message fixes the pickup's position, because its earlier messages come before it has the
   * lock and takes effect.
   */
  Event merging(Message message) {
    if (started == null) {
      throw Gap.before(message, "is in a pickup that no line starts");
    } else if (steps.leads) {
      throw Gap.before(message, "picks up a checkpoint while it leads");
    } else if (pickup == null) {
      throw Gap.before(
          started, "picks up a checkpoint, and no line gives its epoch", NodeLog::showsDetail);
    } else if (!merging) {
      merging = true;
      steps.events.add(steps.events.remove(steps.events.lastIndexOf(pickup)));
      pickup.micros = message.micros();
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

package dev.epochal.history;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.PickingUp;
import dev.epochal.support.Digest;
import dev.epochal.support.Words;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an engine shows after a call.
 *
 * @param guard the guard or lock that decided the call, or nothing
 * @param node the node that was called; null if it is now closed
 * @param shared the newest checkpoint
 */
public record Observation(
    Outcome.Kind outcome, String guard, @Nullable NodeState node, Checkpoint shared) {
  /** The outcome as the contract and scenario files spell it. */
  public static String spell(Outcome.Kind outcome) {
    return outcome.name().startsWith("E") ? outcome.name() : Words.lower(outcome.name());
  }

  public static Optional<Outcome.Kind> outcomeNamed(String word) {
    return Stream.of(Outcome.Kind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(word))
        .findFirst();
  }

  /** The outcome and its guard. */
  public String result() {
    return (spell(outcome) + " " + guard).strip();
  }

  /** Whether another engine shows the same, with sequence numbers compared by their order alone. */
  public boolean agreesWith(Observation other) {
    return equals(other) || ranked().equals(other.ranked());
  }

  /** A hash that is the same for observations that agree. */
  public long digest() {
    return Digest.of(ranked());
  }

  /** This, with each sequence number replaced by its rank among those that it shows. */
  public Observation ranked() {
    long last = node == null ? 0 : node.last().sequence();
    PickingUp pickup = node == null ? null : node.pickingUp();
    long picked = pickup == null ? 0 : pickup.checkpoint().sequence();
    long[] all = {last, picked, shared.sequence()};
    Checkpoint newest = rank(shared, all);
    if (node == null || (pickup == null && rank(node.last(), all).sequence() == last)) {
      return new Observation(outcome, guard, node, newest);
    }
    NodeState n = node;
    return new Observation(
        outcome,
        guard,
        new NodeState(
            n.role(),
            n.stableEpoch(),
            n.stableTs(),
            n.durableTs(),
            n.stepDownTs(),
            n.stepDownEpoch(),
            rank(n.last(), all),
            n.modified(),
            n.tables(),
            n.queue(),
            n.checkpointing(),
            pickup == null
                ? null
                : new PickingUp(rank(pickup.checkpoint(), all), pickup.holdsDone()),
            n.publishing()),
        newest);
  }

  private static Checkpoint rank(Checkpoint checkpoint, long[] all) {
    long rank = 0;
    for (int i = 0; i < all.length; i++) {
      boolean repeats = (i > 0 && all[i] == all[0]) || (i > 1 && all[i] == all[1]);
      rank += all[i] > 0 && all[i] <= checkpoint.sequence() && !repeats ? 1 : 0;
    }
    return rank == checkpoint.sequence()
        ? checkpoint
        : new Checkpoint(rank, checkpoint.ts(), checkpoint.epoch(), checkpoint.tables());
  }
}

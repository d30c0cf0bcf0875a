package dev.epochal.history;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.support.Words;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of a call, and the state that an engine shows after it.
 *
 * @param guard the guard or lock that stopped the call; empty if none did
 * @param node the node that was called; null if it is now closed
 * @param shared the newest checkpoint
 */
public record Observation(
    Outcome.Kind outcome, String guard, @Nullable NodeState node, Checkpoint shared) {
  /** The outcome as the spec and scenario files spell it. */
  public static String spell(Outcome.Kind outcome) {
    return outcome.name().startsWith("E") ? outcome.name() : Words.lower(outcome.name());
  }

  public static Optional<Outcome.Kind> outcomeNamed(String word) {
    for (Outcome.Kind kind : Outcome.Kind.values()) {
      if (kind.name().equalsIgnoreCase(word)) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  /** The outcome and its guard. */
  public String result() {
    return Decision.of(this).toString();
  }

  /** Whether the two observations are equal once their sequence numbers are replaced by ranks. */
  public boolean agreesWith(Observation other) {
    return digest() == other.digest();
  }

  /**
   * A hash of the ranked observation. Two that differ have the same hash with a chance of about 1
   * in 2^64.
   */
  public long digest() {
    return ObservationDigest.of(this);
  }

  /**
   * The place of a sequence number among the distinct ones in this observation, counted from 1. The
   * empty checkpoint has rank 0. Engines number their checkpoints as they like, so only ranks can
   * be compared.
   */
  long rankOf(long sequence) {
    long newest = shared.sequence();
    long last = node == null ? 0 : node.last().sequence();
    long adopting =
        node == null || node.pickingUp() == null ? 0 : node.pickingUp().checkpoint().sequence();
    return countIfUpTo(newest, sequence)
        + (last == newest ? 0 : countIfUpTo(last, sequence))
        + (adopting == newest || adopting == last ? 0 : countIfUpTo(adopting, sequence));
  }

  private static long countIfUpTo(long sequence, long limit) {
    return sequence > 0 && sequence <= limit ? 1 : 0;
  }
}

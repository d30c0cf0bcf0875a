package dev.epochal.history;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Outcome;
import dev.epochal.support.Words;
import java.util.Optional;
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

  /** Whether another engine shows the same, with sequence numbers compared by their order alone. */
  public boolean agreesWith(Observation other) {
    return digest() == other.digest();
  }

  /** A hash of all that it shows. Two that differ share one by a chance of about 1 in 2^64. */
  public long digest() {
    return ObservationDigest.of(this);
  }
}

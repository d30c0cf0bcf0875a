package dev.epochal.engine;

import java.util.OptionalLong;

/** The arguments of a {@code set}: any of the stable values and the boundary. */
public record Marks(
    OptionalLong stableEpoch,
    OptionalLong stableTs,
    OptionalLong stepDownTs,
    OptionalLong stepDownEpoch) {
  /** Marks that set nothing. Add values with the {@code with} methods. */
  public static final Marks EMPTY =
      new Marks(
          OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());

  /** These marks, and the stable epoch. */
  public Marks withStableEpoch(long epoch) {
    return new Marks(OptionalLong.of(epoch), stableTs, stepDownTs, stepDownEpoch);
  }

  /** These marks, and the stable timestamp. */
  public Marks withStableTs(long ts) {
    return new Marks(stableEpoch, OptionalLong.of(ts), stepDownTs, stepDownEpoch);
  }

  /** These marks, and the boundary's timestamp. */
  public Marks withStepDownTs(long ts) {
    return new Marks(stableEpoch, stableTs, OptionalLong.of(ts), stepDownEpoch);
  }

  /** These marks, and the boundary's epoch. */
  public Marks withStepDownEpoch(long epoch) {
    return new Marks(stableEpoch, stableTs, stepDownTs, OptionalLong.of(epoch));
  }
}

package dev.epochal.engine;

/** Reserved values and comparisons for epochs and timestamps, which are unsigned. */
public final class Epochs {
  /** No epoch, or no timestamp. */
  public static final long NONE = 0L;

  /** The epoch of an entry that awaits its publish. It is above every real epoch. */
  public static final long UNPUBLISHED = -1L;

  private Epochs() {}

  /** Whether {@code value > bound}. */
  public static boolean above(long value, long bound) {
    return Long.compareUnsigned(value, bound) > 0;
  }

  /** Whether {@code value < bound}. */
  public static boolean below(long value, long bound) {
    return Long.compareUnsigned(value, bound) < 0;
  }

  /** Whether {@code value <= bound}. */
  public static boolean atOrBelow(long value, long bound) {
    return !above(value, bound);
  }

  /** The higher of two values. */
  public static long max(long first, long second) {
    return above(first, second) ? first : second;
  }

  /** Whether a client may not give this value. */
  public static boolean isReserved(long value) {
    return value == NONE || value == UNPUBLISHED;
  }

  /** The value in decimal, or {@code none}. */
  public static String format(long value) {
    return value == NONE ? "none" : Long.toUnsignedString(value);
  }
}

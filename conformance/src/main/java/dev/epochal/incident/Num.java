package dev.epochal.incident;

import dev.epochal.engine.Epochs;
import dev.epochal.engines.Numbering;

/** A number of which the spec sees only the order. Reserved ones are the spec's own integers. */
record Num(Space space, long value) {
  static final int NONE = 0;
  static final int UNPUBLISHED = Numbering.UNPUBLISHED;

  /** Numbers of different spaces are never compared. */
  enum Space {
    EPOCH,
    TS,
    ID,
    SEQ
  }

  static Object of(Space space, long value) {
    if (value == Epochs.NONE) {
      return NONE;
    }
    return value == Epochs.UNPUBLISHED ? UNPUBLISHED : new Num(space, value);
  }

  /** The 64-bit value of what {@link #of} gave. */
  static long valueOf(Object number) {
    if (number instanceof Num num) {
      return num.value;
    }
    return number.equals(UNPUBLISHED) ? Epochs.UNPUBLISHED : Epochs.NONE;
  }
}

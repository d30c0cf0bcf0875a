package dev.epochal.slicing;

import dev.epochal.engine.Epochs;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Sort;

/**
 * An epoch, a timestamp, an id or a sequence number. Numbers of different sorts are never compared.
 * None and Unpublished are not wrapped: they stay the integers that they are in the spec.
 *
 * @param value the number itself, or an index or a rank that stands for it
 */
record TypedNumber(Sort.Plain sort, long value) {
  static final int NONE = 0;

  static Object of(Sort.Plain sort, long value) {
    if (value == Epochs.NONE) {
      return NONE;
    }
    return value == Epochs.UNPUBLISHED ? Numbering.UNPUBLISHED : new TypedNumber(sort, value);
  }

  /** The reverse of {@link #of}. */
  static long valueOf(Object number) {
    if (number instanceof TypedNumber typed) {
      return typed.value;
    }
    return number.equals(Numbering.UNPUBLISHED) ? Epochs.UNPUBLISHED : Epochs.NONE;
  }

  /** Whether an integer of the spec is None or Unpublished. */
  static boolean isReserved(long integer) {
    return integer == NONE || integer == Numbering.UNPUBLISHED;
  }
}

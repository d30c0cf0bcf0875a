package dev.epochal.slicing;

import dev.epochal.history.Sort;
import dev.epochal.support.NoVerdict;
import java.util.Arrays;

/**
 * A table as one call meets it: its shape, and where its numbers lie on the call's {@link
 * NumberLine}. The spec only compares numbers, so it treats two tables with equal slices alike.
 *
 * <p>A piece is an index of the shape together with a slot of the line. Only a run of rows can have
 * several pieces. A rank is the integer that the spec gets for a piece or for a number of the line.
 */
final class Slice {
  private static final int SLOTS = 1 << 12;

  /** How many ranks a slot spans. The ranks of all slots together stay below Unpublished. */
  private static final int WIDTH = 1 << 17;

  final TableShape shape;
  private final int[] pieces;

  Slice(TableShape shape, int[] pieces) {
    if (pieces.length >= WIDTH) {
      throw new NoVerdict("one table holds more than " + WIDTH + " unsettled operations and rows");
    }
    this.shape = shape;
    this.pieces = pieces;
  }

  static int piece(int index, int slot) {
    return index * SLOTS + slot;
  }

  int size() {
    return pieces.length;
  }

  /** The index of the shape that a piece is part of. */
  int index(int piece) {
    return pieces[piece] / SLOTS;
  }

  /** The rank of a piece. In an odd slot it equals the rank of the number on the line. */
  int rank(int piece) {
    int slot = pieces[piece] % SLOTS;
    return slot * WIDTH + (slot % 2 == 1 ? 0 : piece + 1);
  }

  /**
   * The rank of a number on the line. Sequence numbers get consecutive ranks, because the spec adds
   * one to number the next checkpoint.
   */
  static int rank(TypedNumber indexed) {
    int index = (int) indexed.value();
    return indexed.sort() == Sort.Plain.SEQUENCE ? index + 1 : (2 * index + 1) * WIDTH;
  }

  /** The source of a rank: its piece, or if it is a number on the line, ~ of its index there. */
  static int source(Sort.Plain sort, int rank) {
    if (sort == Sort.Plain.SEQUENCE) {
      return ~(rank - 1);
    }
    return rank % WIDTH == 0 ? ~(rank / WIDTH / 2) : rank % WIDTH - 1;
  }

  /** Equal shapes are interned, so comparing them by identity is enough, and much cheaper. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(Object other) {
    return other instanceof Slice that && shape == that.shape && Arrays.equals(pieces, that.pieces);
  }

  @Override
  public int hashCode() {
    return 31 * System.identityHashCode(shape) + Arrays.hashCode(pieces);
  }
}

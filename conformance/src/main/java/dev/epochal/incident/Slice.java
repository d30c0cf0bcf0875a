package dev.epochal.incident;

import dev.epochal.incident.Num.Space;
import dev.epochal.support.NoVerdict;
import java.util.Arrays;

/**
 * A table's shape, and the slot of each of its pieces. The spec only compares numbers, so it cannot
 * tell two tables with the same slice apart.
 */
final class Slice {
  private static final int SLOTS = 1 << 12;

  /** How many of the spec's integers a slot spans. All slots together stay below Unpublished. */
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

  /** The integer by which the spec knows a piece. */
  int rank(int piece) {
    int slot = pieces[piece] % SLOTS;
    return slot * WIDTH + (slot % 2 == 1 ? 0 : piece + 1);
  }

  /** The same for a number of the scale. The spec counts checkpoints, so theirs have no gaps. */
  static int rank(Num indexed) {
    int index = (int) indexed.value();
    return indexed.space() == Space.SEQ ? index + 1 : (2 * index + 1) * WIDTH;
  }

  /** The piece that a rank stands for, or ~index for a number of the scale. */
  static int source(Space space, int rank) {
    if (space == Space.SEQ) {
      return ~(rank - 1);
    }
    return rank % WIDTH == 0 ? ~(rank / WIDTH / 2) : rank % WIDTH - 1;
  }

  /** Shapes are shared, and comparing two that are not would cost more than it saves. */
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

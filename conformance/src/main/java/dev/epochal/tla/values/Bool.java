package dev.epochal.tla.values;

import dev.epochal.support.Digest;

/** TRUE or FALSE. */
public final class Bool extends Value {
  public static final Bool TRUE = new Bool(true);
  public static final Bool FALSE = new Bool(false);

  private final boolean truth;

  private Bool(boolean truth) {
    this.truth = truth;
  }

  public static Bool of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  @Builtin("\\equiv")
  public static boolean areEquivalent(boolean left, boolean right) {
    return left == right;
  }

  @Override
  public boolean asBoolean() {
    return truth;
  }

  @Override
  int compareTo(Value other) {
    return Boolean.compare(truth, ((Bool) other).truth);
  }

  @Override
  long computeDigest() {
    return Digest.mix(2, truth ? 1 : 0);
  }

  @Override
  boolean hasTheContentOf(Value other) {
    return other instanceof Bool bool && truth == bool.truth;
  }
}

package dev.epochal.tla.values;

import dev.epochal.support.Digest;
import java.util.Map;
import java.util.stream.IntStream;

/** A 32-bit integer, as in TLC. Arithmetic throws when it overflows. */
public final class Int extends Value {
  private static final Int[] SMALL =
      IntStream.rangeClosed(-1, 1024).mapToObj(Int::new).toArray(Int[]::new);

  final int number;

  private Int(int number) {
    this.number = number;
  }

  public static Int of(int number) {
    return number >= -1 && number < SMALL.length - 1 ? SMALL[number + 1] : new Int(number);
  }

  @Builtin("+")
  public static int plus(int left, int right) {
    return Math.addExact(left, right);
  }

  @Builtin("-")
  public static int minus(int left, int right) {
    return Math.subtractExact(left, right);
  }

  @Builtin("-.")
  public static int negative(int number) {
    return Math.negateExact(number);
  }

  @Builtin("*")
  public static int times(int left, int right) {
    return Math.multiplyExact(left, right);
  }

  @Builtin("\\div")
  public static int quotient(int dividend, int divisor) {
    return Math.floorDiv(dividend, positive(divisor));
  }

  @Builtin("%")
  public static int remainder(int dividend, int divisor) {
    return Math.floorMod(dividend, positive(divisor));
  }

  @Builtin("^")
  public static int power(int base, int exponent) {
    if (exponent < 0 || (exponent == 0 && base == 0)) {
      throw new Undefined("such a power");
    }
    int result = 1;
    for (int i = 0; i < exponent; i++) {
      result = Math.multiplyExact(result, base);
    }
    return result;
  }

  @Builtin("<")
  public static boolean isLess(int left, int right) {
    return left < right;
  }

  @Builtin("\\leq")
  public static boolean isAtMost(int left, int right) {
    return left <= right;
  }

  @Builtin(">")
  public static boolean isGreater(int left, int right) {
    return left > right;
  }

  @Builtin("\\geq")
  public static boolean isAtLeast(int left, int right) {
    return left >= right;
  }

  @Builtin
  public static boolean areSameNumber(int left, int right) {
    return left == right;
  }

  @Builtin
  public static boolean isBetween(int number, int least, int greatest) {
    return least <= number && number <= greatest;
  }

  private static int positive(int divisor) {
    if (divisor <= 0) {
      throw new Undefined("a divisor that is not positive");
    }
    return divisor;
  }

  @Override
  public int asInt() {
    return number;
  }

  @Override
  public Map<String, Integer> magnitudes() {
    return Map.of("", number);
  }

  @Override
  int compareTo(Value other) {
    return Integer.compare(number, ((Int) other).number);
  }

  @Override
  long computeDigest() {
    return Digest.mix(1, number);
  }

  @Override
  boolean hasTheContentOf(Value other) {
    return other instanceof Int same && number == same.number;
  }
}

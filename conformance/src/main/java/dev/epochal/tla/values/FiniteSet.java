package dev.epochal.tla.values;

import static java.util.stream.Collectors.toSet;

import dev.epochal.support.Digest;
import dev.epochal.tla.TlaValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set, stored as a sorted array. {@link Sets} has the operators that build one. */
public final class FiniteSet extends Value {
  /** A larger set is left to the interpreter, which can often avoid listing its members. */
  static final int LARGEST = 1 << 20;

  /** Up to this many values are sorted by insertion alone, which is fastest for them. */
  private static final int FEW = 16;

  private static final long DIGEST_SEED = 0x5e7L;
  private static final short[] NO_POSITIONS = {};
  private static final Map<Set<String>, FiniteSet> FIELD_NAMES = new ConcurrentHashMap<>();

  public static final FiniteSet EMPTY = new FiniteSet(new Value[0]);

  /** The sets 1..0, 1..1 and so on, which sequences share as their domains. */
  private static final FiniteSet[] FIRST_NUMBERS =
      IntStream.range(0, 128).mapToObj(n -> listedRange(1, n)).toArray(FiniteSet[]::new);

  final Value[] members;

  /** Whether this set is 1..n, and so can be the domain of a sequence. */
  final boolean countsFromOne;

  /**
   * If this set is a record's domain, maps the {@link Str#index} of each name to its position,
   * counted from 1. Other strings map to 0.
   */
  final short[] positions;

  /** The members must be sorted and distinct. */
  FiniteSet(Value[] members) {
    this(members, NO_POSITIONS);
  }

  private FiniteSet(Value[] members, short[] positions) {
    this.members = members;
    this.positions = positions;
    countsFromOne =
        members.length == 0
            || (members[0] instanceof Int first
                && first.number == 1
                && ((Int) members[members.length - 1]).number == members.length);
  }

  /** Builds a set. It reorders and keeps the array, which the caller must not use again. */
  @Builtin("$SetEnumerate")
  public static FiniteSet setOf(Value... values) {
    if (values.length > FEW) {
      Arrays.sort(values, Value::compareTo);
    }
    int count = 0;
    for (Value value : values) {
      int place = count;
      int order = 1;
      while (place > 0 && (order = value.compareTo(values[place - 1])) < 0) {
        place--;
      }
      if (order != 0) {
        for (int i = count++; i > place; i--) {
          values[i] = values[i - 1];
        }
        values[place] = value;
      }
    }
    return ofFirst(count, values);
  }

  @Builtin("..")
  public static FiniteSet range(int least, int greatest) {
    return least == 1 && greatest >= 0 && greatest < FIRST_NUMBERS.length
        ? FIRST_NUMBERS[greatest]
        : listedRange(least, greatest);
  }

  /** Returns the domain that all records with these fields share, with a fast lookup by name. */
  public static FiniteSet ofFields(Set<String> names) {
    FiniteSet known = FIELD_NAMES.get(names);
    if (known != null) {
      return known;
    }
    Value[] members = names.stream().map(Str::of).sorted(Value::compareTo).toArray(Value[]::new);
    short[] positions =
        new short[names.stream().mapToInt(name -> Str.of(name).index + 1).max().orElse(0)];
    for (int i = 0; i < members.length; i++) {
      positions[((Str) members[i]).index] = (short) (i + 1);
    }
    return FIELD_NAMES.computeIfAbsent(
        Set.copyOf(names), unused -> new FiniteSet(members, positions));
  }

  /** Builds a set of the first {@code count} members, which must be sorted and distinct. */
  static FiniteSet ofFirst(int count, Value[] members) {
    return count == 0
        ? EMPTY
        : new FiniteSet(count == members.length ? members : resized(members, count));
  }

  static int listable(double size) {
    if (size > LARGEST) {
      throw new Undefined("a set of more than " + LARGEST + " members");
    }
    return (int) Math.max(0, size);
  }

  private static FiniteSet listedRange(int least, int greatest) {
    Value[] members = new Value[listable((double) greatest - least + 1)];
    for (int i = 0; i < members.length; i++) {
      members[i] = Int.of(least + i);
    }
    return ofFirst(members.length, members);
  }

  /** Returns the members. The caller must not change the array. */
  @Builtin
  public Value[] members() {
    return members;
  }

  @Builtin("\\in")
  public static boolean isMember(Value value, FiniteSet set) {
    return set.positionOf(value) >= 0;
  }

  /** Returns the position of a value, counted from zero, or -1 if it is not a member. */
  int positionOf(Value value) {
    if (countsFromOne && value instanceof Int index) {
      return index.number > 0 && index.number <= members.length ? index.number - 1 : -1;
    }
    int low = 0;
    for (int high = members.length; low < high; ) {
      int middle = (low + high) >>> 1;
      int order = value.compareTo(members[middle]);
      if (order == 0) {
        return middle;
      }
      low = order > 0 ? middle + 1 : low;
      high = order < 0 ? middle : high;
    }
    return -1;
  }

  /** Returns this set as a function's domain, which for strings is the shared record domain. */
  FiniteSet asDomain() {
    return holdsStrings() && positions.length == 0
        ? ofFields(Stream.of(members).map(Value::asString).collect(toSet()))
        : this;
  }

  boolean holdsStrings() {
    return members.length > 0 && members[0] instanceof Str;
  }

  @Builtin("Cardinality")
  @Override
  public int size() {
    return members.length;
  }

  @Override
  public List<TlaValue> elements() {
    return Collections.unmodifiableList(Arrays.<TlaValue>asList(members));
  }

  @Override
  public Map<String, Integer> magnitudes() {
    return largestMagnitude();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Most parts that are equal are one object.
  int compareTo(Value other) {
    Value[] others = ((FiniteSet) other).members;
    int order = members.length - others.length;
    for (int i = 0; order == 0 && i < members.length; i++) {
      order = members[i] == others[i] ? 0 : members[i].compareTo(others[i]);
    }
    return order;
  }

  @Override
  long computeDigest() {
    long sum = 0;
    for (Value member : members) {
      sum += Digest.mix(DIGEST_SEED, member.digest());
    }
    return Digest.mix(DIGEST_SEED, sum);
  }

  @Override
  boolean hasTheContentOf(Value other) {
    return other instanceof FiniteSet set && areEqual(members, set.members);
  }
}

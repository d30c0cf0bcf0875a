package dev.epochal.tla.values;

import java.util.Arrays;
import java.util.stream.Stream;

/** The operators that build a set from others. Many return an operand if it equals the result. */
public final class Sets {
  private Sets() {}

  @Builtin("\\union")
  public static FiniteSet union(FiniteSet left, FiniteSet right) {
    if (left.size() == 0 || right.size() == 0) {
      return left.size() == 0 ? right : left;
    }
    Value[] merged = new Value[left.size() + right.size()];
    int count = 0;
    for (int l = 0, r = 0; l < left.size() || r < right.size(); ) {
      int order =
          l == left.size()
              ? 1
              : r == right.size() ? -1 : left.members[l].compareTo(right.members[r]);
      merged[count++] = order <= 0 ? left.members[l] : right.members[r];
      l += order <= 0 ? 1 : 0;
      r += order >= 0 ? 1 : 0;
    }
    return count == left.size() ? left : FiniteSet.ofFirst(count, merged);
  }

  @Builtin("UNION")
  public static FiniteSet unionOfMembers(FiniteSet sets) {
    return unionOfAll(sets.members);
  }

  @Builtin
  public static FiniteSet unionOfAll(Value[] sets) {
    return sets.length == 0 ? FiniteSet.EMPTY : unionOf(sets, 0, sets.length);
  }

  /** Merges each half and then the two results, so that many sets do not take quadratic time. */
  private static FiniteSet unionOf(Value[] sets, int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? (FiniteSet) sets[from]
        : union(unionOf(sets, from, middle), unionOf(sets, middle, to));
  }

  @Builtin("\\intersect")
  public static FiniteSet intersection(FiniteSet left, FiniteSet right) {
    return whoseMembershipIs(true, left, right);
  }

  @Builtin("\\")
  public static FiniteSet difference(FiniteSet left, FiniteSet right) {
    return whoseMembershipIs(false, left, right);
  }

  private static FiniteSet whoseMembershipIs(boolean wanted, FiniteSet set, FiniteSet other) {
    if (set.size() == 0 || other.size() == 0) {
      return wanted ? FiniteSet.EMPTY : set;
    }
    Value[] kept = new Value[set.size()];
    int count = 0;
    for (Value member : set.members) {
      if (FiniteSet.isMember(member, other) == wanted) {
        kept[count++] = member;
      }
    }
    return count == set.size() ? set : FiniteSet.ofFirst(count, kept);
  }

  @Builtin("\\subseteq")
  public static boolean isSubset(FiniteSet set, FiniteSet other) {
    for (Value member : set.members) {
      if (!FiniteSet.isMember(member, other)) {
        return false;
      }
    }
    return true;
  }

  /** Keeps the members whose condition is TRUE. It reuses the array of conditions. */
  @Builtin
  public static FiniteSet filter(FiniteSet set, Value[] conditions) {
    int count = gather(set.members, conditions);
    return count == set.size() ? set : FiniteSet.ofFirst(count, conditions);
  }

  /** Overwrites the first conditions with the values whose condition is TRUE, and counts those. */
  static int gather(Value[] values, Value[] conditions) {
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      if (((Bool) conditions[i]).asBoolean()) {
        conditions[count++] = values[i];
      }
    }
    return count;
  }

  @Builtin
  public static Value memberAt(FiniteSet set, int position) {
    return set.members[position];
  }

  @Builtin("SUBSET")
  public static FiniteSet subsets(FiniteSet set) {
    Value[] subsets = new Value[FiniteSet.listable(Math.pow(2, set.size()))];
    for (int chosen = 0; chosen < subsets.length; chosen++) {
      Value[] conditions = new Value[set.size()];
      for (int i = 0; i < conditions.length; i++) {
        conditions[i] = Bool.of((chosen >> i & 1) == 1);
      }
      subsets[chosen] = filter(set, conditions);
    }
    return FiniteSet.setOf(subsets);
  }

  @Builtin("$CartesianProd")
  public static FiniteSet product(Value... sets) {
    return FiniteSet.setOf(combinations(sets));
  }

  @Builtin("$SetOfFcns")
  public static FiniteSet functions(FiniteSet domain, FiniteSet range) {
    Value[] ranges = new Value[domain.size()];
    Arrays.fill(ranges, range);
    return records(Fcn.function(domain, ranges));
  }

  /** Returns all functions that map each key to a member of its set in {@code ranges}. */
  @Builtin
  public static FiniteSet records(Fcn ranges) {
    return FiniteSet.setOf(
        Stream.of(combinations(ranges.values))
            .map(tuple -> new Fcn(ranges.domain, ((Fcn) tuple).values))
            .toArray(Value[]::new));
  }

  /** Returns every tuple with one member of each set. As in TLC, the first varies fastest. */
  @Builtin
  public static Value[] combinations(Value... sets) {
    double size = 1;
    for (Value set : sets) {
      size *= ((FiniteSet) set).size();
    }
    Value[] tuples = new Value[FiniteSet.listable(size)];
    for (int number = 0; number < tuples.length; number++) {
      Value[] tuple = new Value[sets.length];
      for (int i = 0, rest = number; i < sets.length; i++) {
        Value[] members = ((FiniteSet) sets[i]).members;
        tuple[i] = members[rest % members.length];
        rest /= members.length;
      }
      tuples[number] = Sequences.tuple(tuple);
    }
    return tuples;
  }
}

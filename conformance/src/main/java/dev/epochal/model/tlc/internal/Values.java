package dev.epochal.model.tlc.internal;

import static dev.epochal.support.Digest.mix;
import static java.util.Objects.requireNonNull;

import dev.epochal.support.Digest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import tlc2.value.impl.BoolValue;
import tlc2.value.impl.Enumerable;
import tlc2.value.impl.FcnRcdValue;
import tlc2.value.impl.IntValue;
import tlc2.value.impl.RecordValue;
import tlc2.value.impl.SetEnumValue;
import tlc2.value.impl.StringValue;
import tlc2.value.impl.TupleValue;
import tlc2.value.impl.Value;
import util.UniqueString;

/**
 * Hashes TLC's values, and keeps one copy of those that are remembered. A kept value's hash is
 * found by identity, so hashing a world costs little more than its top level.
 */
final class Values {
  private static final long SET = 0x5e7L;
  private static final long FUNCTION = 0xf00L;

  private final IdentityHashMap<Value, Long> digests = new IdentityHashMap<>();
  private final Map<Long, Value> kept = new HashMap<>();
  private long[] strings = new long[1024];

  /** Equal values have one digest, whether TLC holds them as tuples, records or functions. */
  long digest(Value value) {
    if (value instanceof IntValue number) {
      return digest(number.val);
    } else if (value instanceof BoolValue truth) {
      return mix(2, truth.val ? 1 : 0);
    } else if (value instanceof StringValue string) {
      return digest(string.val);
    }
    Long known = digests.get(value);
    return known != null ? known : compound(explicit(value));
  }

  /** The one copy of a value. Its parts are replaced by their own one copies. */
  Value keep(Value value) {
    if (value instanceof IntValue
        || value instanceof BoolValue
        || value instanceof StringValue
        || digests.containsKey(value)) {
      return value;
    }
    Value explicit = explicit(value);
    if (explicit instanceof SetEnumValue set) {
      for (int i = 0; i < set.elems.size(); i++) {
        set.elems.setElementAt(keep(set.elems.elementAt(i)), i);
      }
    } else {
      Value[] parts = parts(explicit);
      for (int i = 0; i < parts.length; i++) {
        parts[i] = keep(parts[i]);
      }
    }
    Long digest = compound(explicit);
    Value known = kept.putIfAbsent(digest, explicit);
    if (known != null) {
      return known;
    }
    digests.put(explicit, digest);
    return explicit;
  }

  int size() {
    return kept.size();
  }

  void clear() {
    digests.clear();
    kept.clear();
  }

  /** The value with nothing left lazy at its top level. */
  static Value explicit(Value value) {
    if (value instanceof RecordValue || value instanceof TupleValue) {
      return value;
    }
    Value explicit = value instanceof Enumerable ? value.toSetEnum() : value.toFcnRcd();
    return requireNonNull(explicit, value::toString).normalize();
  }

  /** The values of a record, tuple or function. */
  static Value[] parts(Value explicit) {
    return explicit instanceof RecordValue record
        ? record.values
        : explicit instanceof TupleValue tuple ? tuple.elems : ((FcnRcdValue) explicit).values;
  }

  private long compound(Value explicit) {
    long sum = 0;
    if (explicit instanceof SetEnumValue set) {
      for (int i = 0; i < set.elems.size(); i++) {
        sum += mix(SET, digest(set.elems.elementAt(i)));
      }
      return mix(SET, sum);
    }
    Value[] parts = parts(explicit);
    for (int i = 0; i < parts.length; i++) {
      sum += mix(key(explicit, i), digest(parts[i]));
    }
    return mix(FUNCTION, sum);
  }

  private long key(Value explicit, int i) {
    if (explicit instanceof RecordValue record) {
      return digest(record.names[i]);
    } else if (explicit instanceof FcnRcdValue function) {
      return function.intv != null ? digest(function.intv.low + i) : digest(function.domain[i]);
    }
    return digest(i + 1);
  }

  private static long digest(int number) {
    return mix(1, number);
  }

  private long digest(UniqueString string) {
    int token = string.getTok();
    if (token >= strings.length) {
      strings = Arrays.copyOf(strings, 2 * token);
    }
    if (strings[token] == 0) {
      strings[token] = string.toString().chars().asLongStream().reduce(3, Digest::mix);
    }
    return strings[token];
  }
}

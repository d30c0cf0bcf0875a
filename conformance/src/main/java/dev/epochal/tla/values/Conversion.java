package dev.epochal.tla.values;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tlc2.value.IValue;
import tlc2.value.impl.BoolValue;
import tlc2.value.impl.Enumerable;
import tlc2.value.impl.FcnRcdValue;
import tlc2.value.impl.IntValue;
import tlc2.value.impl.RecordValue;
import tlc2.value.impl.SetEnumValue;
import tlc2.value.impl.StringValue;
import tlc2.value.impl.TupleValue;
import util.UniqueString;

/** Converts the values of this package to and from TLC's, and from plain Java objects. */
public final class Conversion {
  private Conversion() {}

  /** Converts an argument of any type that {@code Evaluator.call} accepts. */
  @SuppressWarnings("unchecked")
  public static Value fromJava(Object java) {
    if (java instanceof Value value) {
      return value;
    } else if (java instanceof Integer number) {
      return Int.of(number);
    } else if (java instanceof Boolean truth) {
      return Bool.of(truth);
    } else if (java instanceof String text) {
      return Str.of(text);
    } else if (java instanceof List<?> list) {
      return Sequences.tuple(allFromJava(list));
    } else if (java instanceof Set<?> set) {
      return FiniteSet.setOf(allFromJava(set));
    }
    Map<String, Object> record = (Map<String, Object>) java;
    FiniteSet names = FiniteSet.ofFields(record.keySet());
    Fcn fields = new Fcn(names, new Value[names.size()]);
    record.forEach((name, field) -> fields.putField(Str.of(name).index, fromJava(field)));
    return fields;
  }

  public static Value[] allFromJava(Collection<?> java) {
    Value[] values = new Value[java.size()];
    int count = 0;
    for (Object each : java) {
      values[count++] = fromJava(each);
    }
    return values;
  }

  /** Converts a value of TLC's. It throws on an infinite set or function, and on a model value. */
  public static Value fromTlc(IValue value) {
    if (value instanceof IntValue number) {
      return Int.of(number.val);
    } else if (value instanceof BoolValue truth) {
      return Bool.of(truth.val);
    } else if (value instanceof StringValue text) {
      return Str.of(text.val.toString());
    } else if (value instanceof TupleValue tuple) {
      return Sequences.tuple(allFromTlc(tuple.elems));
    }
    tlc2.value.impl.Value compound = (tlc2.value.impl.Value) value;
    if (value instanceof Enumerable) {
      Value[] members =
          allFromTlc(((SetEnumValue) compound.toSetEnum().normalize()).elems.toArray());
      return FiniteSet.ofFirst(members.length, members);
    } else if (compound.toFcnRcd() instanceof FcnRcdValue function) {
      function.normalize();
      FiniteSet keys = new FiniteSet(allFromTlc(function.getDomainAsValues()));
      return Fcn.function(keys, allFromTlc(function.values));
    }
    throw new Undefined("the value " + value + ", which cannot be listed");
  }

  public static tlc2.value.impl.Value toTlc(Value value) {
    if (value instanceof Int number) {
      return IntValue.gen(number.number);
    } else if (value instanceof Bool truth) {
      return truth.asBoolean() ? BoolValue.ValTrue : BoolValue.ValFalse;
    } else if (value instanceof Str text) {
      return new StringValue(text.word);
    } else if (value instanceof FiniteSet set) {
      // The set is marked as unsorted, so that the interpreter does not rely on our order being
      // right.
      return new SetEnumValue(allToTlc(set.members), false);
    }
    Fcn function = (Fcn) value;
    Value[] keys = function.domain.members;
    if (function.domain.countsFromOne) {
      return new TupleValue(allToTlc(function.values));
    } else if (function.domain.holdsStrings()) {
      UniqueString[] names =
          Stream.of(keys).map(name -> ((Str) name).word).toArray(UniqueString[]::new);
      return new RecordValue(names, allToTlc(function.values), false);
    }
    return new FcnRcdValue(allToTlc(keys), allToTlc(function.values), false);
  }

  private static Value[] allFromTlc(IValue[] values) {
    Value[] converted = new Value[values.length];
    for (int i = 0; i < values.length; i++) {
      converted[i] = fromTlc(values[i]);
    }
    return converted;
  }

  private static tlc2.value.impl.Value[] allToTlc(Value[] values) {
    tlc2.value.impl.Value[] converted = new tlc2.value.impl.Value[values.length];
    for (int i = 0; i < values.length; i++) {
      converted[i] = toTlc(values[i]);
    }
    return converted;
  }
}

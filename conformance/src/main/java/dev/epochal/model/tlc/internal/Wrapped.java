package dev.epochal.model.tlc.internal;

import dev.epochal.model.tlc.TlaValue;
import dev.epochal.model.tlc.TlcFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import tlc2.tool.EvalControl;
import tlc2.value.impl.Applicable;
import tlc2.value.impl.BoolValue;
import tlc2.value.impl.Enumerable;
import tlc2.value.impl.IntValue;
import tlc2.value.impl.RecordValue;
import tlc2.value.impl.SetEnumValue;
import tlc2.value.impl.StringValue;
import tlc2.value.impl.TupleValue;
import tlc2.value.impl.Value;
import util.UniqueString;

/** A TLC value behind {@link TlaValue}. */
record Wrapped(Value value, Values values) implements TlaValue {
  /** A Java value, as {@link Evaluator#call} describes them, as a TLC one. */
  static Value unwrap(Object java) {
    if (java instanceof Wrapped wrapped) {
      return wrapped.value;
    } else if (java instanceof Integer number) {
      return IntValue.gen(number);
    } else if (java instanceof Boolean truth) {
      return truth ? BoolValue.ValTrue : BoolValue.ValFalse;
    } else if (java instanceof String string) {
      return new StringValue(string);
    } else if (java instanceof List<?> list) {
      return new TupleValue(unwrapAll(list));
    } else if (java instanceof Set<?> set) {
      return new SetEnumValue(unwrapAll(set), false);
    }
    Map<?, ?> record = (Map<?, ?>) java;
    UniqueString[] names =
        record.keySet().stream()
            .map(name -> UniqueString.uniqueStringOf((String) name))
            .toArray(UniqueString[]::new);
    return new RecordValue(names, unwrapAll(record.values()), false);
  }

  static Value[] unwrapAll(Collection<?> java) {
    return java.stream().map(Wrapped::unwrap).toArray(Value[]::new);
  }

  @Override
  public TlaValue field(String name) {
    if (value.toRcd() instanceof RecordValue record) {
      for (int i = 0; i < record.names.length; i++) {
        if (record.names[i].toString().equals(name)) {
          return new Wrapped(record.values[i], values);
        }
      }
    }
    throw expected("a record with the field " + name);
  }

  @Override
  public boolean has(String name) {
    return value.toRcd() instanceof RecordValue record
        && Arrays.stream(record.names).anyMatch(own -> own.toString().equals(name));
  }

  @Override
  public TlaValue at(int index) {
    return new Wrapped(((Applicable) value).apply(IntValue.gen(index), EvalControl.Clear), values);
  }

  @Override
  public int asInt() {
    return as(IntValue.class, "a number").val;
  }

  @Override
  public boolean asBoolean() {
    return as(BoolValue.class, "TRUE or FALSE").val;
  }

  @Override
  public String asString() {
    return as(StringValue.class, "a string").val.toString();
  }

  @Override
  public List<TlaValue> elements() {
    Value explicit = Values.explicit(value);
    Value[] parts =
        explicit instanceof SetEnumValue set ? set.elems.toArray() : Values.parts(explicit);
    List<TlaValue> elements = new ArrayList<>(parts.length);
    for (Value part : parts) {
      elements.add(new Wrapped(part, values));
    }
    return elements;
  }

  @Override
  public int size() {
    return value.size();
  }

  @Override
  public Map<String, Integer> magnitudes() {
    if (value instanceof RecordValue record) {
      Map<String, Integer> all = new HashMap<>();
      for (int i = 0; i < record.names.length; i++) {
        String name = "." + record.names[i];
        new Wrapped(record.values[i], values)
            .magnitudes()
            .forEach((inner, size) -> all.put(name + inner, size));
      }
      return all;
    } else if (value instanceof IntValue number) {
      return Map.of("", number.val);
    }
    return value instanceof Applicable || value instanceof Enumerable
        ? Map.of(
            "",
            elements().stream()
                .flatMap(each -> each.magnitudes().values().stream())
                .reduce(size(), Math::max))
        : Map.of();
  }

  @Override
  public boolean isNil() {
    return value instanceof Applicable && value.size() == 0;
  }

  @Override
  public long digest() {
    return values.digest(value);
  }

  @Override
  public String toString() {
    return value.toString();
  }

  private <V> V as(Class<V> type, String what) {
    if (!type.isInstance(value)) {
      throw expected(what);
    }
    return type.cast(value);
  }

  private TlcFailure expected(String what) {
    return new TlcFailure(
        "the rules gave " + StringUtils.abbreviate(toString(), 200) + " where " + what + " belongs",
        "");
  }
}

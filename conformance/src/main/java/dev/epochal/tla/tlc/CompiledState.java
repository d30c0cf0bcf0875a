package dev.epochal.tla.tlc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.epochal.tla.Search;
import dev.epochal.tla.TlaValue;
import dev.epochal.tla.values.Conversion;
import dev.epochal.tla.values.Value;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import tla2sany.semantic.OpDeclNode;
import tla2sany.semantic.SymbolNode;
import tlc2.tool.StateVec;
import tlc2.tool.TLCState;
import tlc2.util.FP64;
import tlc2.value.IValue;
import tlc2.value.impl.UserValue;
import util.UniqueString;

/**
 * A TLC state whose variables hold the values of compiled code. The interpreter can still read and
 * assign them, and each value is converted when it does.
 */
@SuppressWarnings("serial")
final class CompiledState extends TLCState implements Search.State {
  /** A whole state that poses as a value. Assigning it to any one variable sets them all. */
  static final class Successor extends UserValue {
    private final Value[] values;

    Successor(Value[] values) {
      super(null);
      this.values = values;
    }
  }

  private final CompiledModel model;

  /**
   * The value of each variable, or null if it has none yet. Copies of the state share the array, so
   * an assignment must replace it.
   */
  private Value[] values;

  private long fingerprint;

  CompiledState(CompiledModel model, Value[] values) {
    this.model = model;
    this.values = values;
  }

  Value[] values() {
    return values;
  }

  @Override
  public TlaValue get(String variable) {
    return values[model.positionOf(variable)];
  }

  @Override
  public long fingerPrint() {
    if (fingerprint == 0) {
      fingerprint = FP64.Extend(FP64.New(), model.viewOf(this).digest());
    }
    return fingerprint;
  }

  @Override
  public TLCState bind(UniqueString name, IValue value) {
    if (value instanceof Successor successor) {
      return assigned(successor.values);
    }
    Value[] changed = values.clone();
    changed[name.getVarLoc()] = Conversion.fromTlc(value);
    return assigned(changed);
  }

  @Override
  public TLCState bind(SymbolNode variable, IValue value) {
    return bind(variable.getName(), value);
  }

  @Override
  public TLCState unbind(UniqueString name) {
    Value[] changed = values.clone();
    changed[name.getVarLoc()] = null;
    return assigned(changed);
  }

  private TLCState assigned(Value[] changed) {
    values = changed;
    fingerprint = 0;
    return this;
  }

  @Override
  public @Nullable IValue lookup(UniqueString name) {
    return containsKey(name) ? Conversion.toTlc(requireNonNull(values[name.getVarLoc()])) : null;
  }

  @Override
  public boolean containsKey(UniqueString name) {
    return name.getVarLoc() >= 0 && values[name.getVarLoc()] != null;
  }

  @Override
  public boolean allAssigned() {
    return !ArrayUtils.contains(values, null);
  }

  @Override
  public Set<OpDeclNode> getUnassigned() {
    return Stream.of(vars)
        .filter(variable -> !containsKey(variable.getName()))
        .collect(toCollection(LinkedHashSet::new));
  }

  @Override
  public TLCState createEmpty() {
    return new CompiledState(model, new Value[values.length]);
  }

  @Override
  public TLCState copy() {
    return new CompiledState(model, values);
  }

  @Override
  public TLCState deepCopy() {
    return copy();
  }

  @Override
  public StateVec addToVec(StateVec states) {
    return states.addElement(copy());
  }

  @Override
  public void deepNormalize() {}

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CompiledState state && Arrays.equals(values, state.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }

  @Override
  public String toString(TLCState previous) {
    return toString();
  }
}

package dev.epochal.tla.compiler;

import dev.epochal.tla.values.Builtin;
import dev.epochal.tla.values.Fcn;
import dev.epochal.tla.values.Memo;
import dev.epochal.tla.values.Sequences;
import dev.epochal.tla.values.Str;
import dev.epochal.tla.values.Undefined;
import dev.epochal.tla.values.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds everything that compiled code needs from one particular model, such as its constants and
 * its cache, so that the code itself can be shared between models. Only one thread may use it at a
 * time.
 */
public final class Environment {
  private final Memo memo;
  private final Set<String> covered = new HashSet<>();
  private final AtomicReference<String> inProgress = new AtomicReference<>("");

  /** The value of each constant, at the {@link Str#index} of its name. */
  private Value[] constants = {};

  private List<Value> successors = new ArrayList<>();

  /** The cache of values and results holds at most {@code capacity} entries. */
  public Environment(long capacity) {
    memo = new Memo(capacity);
  }

  /** Returns the substitutes that have been entered, and the branches that have been taken. */
  public Set<String> covered() {
    return covered;
  }

  /** Returns the innermost substitute that is being evaluated. Any thread may call this. */
  public Optional<String> inProgress() {
    return Optional.ofNullable(inProgress.getOpaque()).filter(name -> !name.isEmpty());
  }

  /** Resets {@link #inProgress}, which a failed evaluation leaves set. */
  public void leaveAll() {
    inProgress.setOpaque("");
  }

  /** Enters a substitute. Returns the enclosing one, which must be passed to {@link #leave}. */
  @Builtin
  public Str enter(Str substitute) {
    Str outer = Str.of(inProgress().orElse(""));
    covered.add(substitute.asString());
    inProgress.setOpaque(substitute.asString());
    return outer;
  }

  @Builtin
  public Value leaveWith(Str outer, Value result) {
    leave(outer);
    return result;
  }

  public void leave(Str outer) {
    inProgress.setOpaque(outer.asString());
  }

  @Builtin
  public boolean branch(boolean outcome, Str ifTrue, Str ifFalse) {
    covered.add((outcome ? ifTrue : ifFalse).asString());
    return outcome;
  }

  void define(Str name, Value value) {
    constants = Arrays.copyOf(constants, Math.max(constants.length, name.index + 1));
    constants[name.index] = value;
  }

  @Builtin
  public Value constant(Str name) {
    return constants[name.index];
  }

  @Builtin
  public @Nullable Value recall(Fcn call) {
    return memo.get(call);
  }

  @Builtin
  public static boolean isRecalled(@Nullable Value result) {
    return result != null;
  }

  @Builtin
  public Value remember(Fcn call, Value result) {
    return memo.put(call, result);
  }

  /** Receives one successor from an action, as a tuple of the variables' values. */
  @Builtin
  public boolean addSuccessor(Fcn state) {
    return successors.add(state);
  }

  /** Runs an action, and returns a tuple of the successors that it added. */
  Fcn successorsFrom(Runnable action) {
    successors = new ArrayList<>();
    action.run();
    return Sequences.tuple(successors.toArray(new Value[0]));
  }

  @Builtin
  @SuppressWarnings("DoNotCallSuggester")
  public static Value undefined(Str what) {
    throw new Undefined(what.asString());
  }
}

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
 * All that compiled code has of one model, so that the code itself can serve any. It is for one
 * thread at a time.
 */
public final class Environment {
  private final Memo memo;
  private final Set<String> covered = new HashSet<>();
  private final AtomicReference<String> inProgress = new AtomicReference<>("");

  /** Each at the index of its name. */
  private Value[] constants = {};

  private List<Value> successors = new ArrayList<>();

  /** It remembers at most so many values and results. */
  public Environment(long capacity) {
    memo = new Memo(capacity);
  }

  /** The substitutes that have been entered, and the branches that have been taken. */
  public Set<String> covered() {
    return covered;
  }

  /** The innermost substitute that has been entered and not left. Any thread may ask. */
  public Optional<String> inProgress() {
    return Optional.ofNullable(inProgress.getOpaque()).filter(name -> !name.isEmpty());
  }

  /** Forgets the substitutes that a failed evaluation never left. */
  public void leaveAll() {
    inProgress.setOpaque("");
  }

  /** Gives what {@link #leave} takes. */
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

  /** An action gives each successor here, as a tuple of the variables' values. */
  @Builtin
  public boolean addSuccessor(Fcn state) {
    return successors.add(state);
  }

  /** Runs an action, and gives the tuple of its successors. */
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

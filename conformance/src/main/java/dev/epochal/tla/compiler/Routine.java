package dev.epochal.tla.compiler;

import static java.util.Objects.requireNonNull;

import dev.epochal.tla.compiler.Expr.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code that becomes one class: an operator, or an expression whose evaluation is delayed. */
final class Routine {
  /** The name that appears in stack traces and profiles. */
  final String name;

  final List<Variable> parameters;

  /** Whether the routine lies inside another one, and so may use that one's variables. */
  final boolean nested;

  private @Nullable Expr body;

  /** The body is set later by {@link #define}, since it may call this routine. */
  Routine(String name, List<Variable> parameters, boolean nested) {
    this.name = name;
    this.parameters = parameters;
    this.nested = nested;
  }

  void define(Expr definition) {
    body = definition;
  }

  boolean isDefined() {
    return body != null;
  }

  Expr body() {
    return requireNonNull(body);
  }

  /** Returns the variables of the enclosing routines that this one uses. */
  List<Variable> captured() {
    return nested ? List.copyOf(Bindings.freeIn(this)) : List.of();
  }

  /** Returns the arguments that the routine's method takes after the environment. */
  List<Variable> inputs() {
    List<Variable> inputs = new ArrayList<>(parameters);
    inputs.addAll(captured());
    return inputs;
  }
}

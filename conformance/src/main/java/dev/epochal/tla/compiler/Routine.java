package dev.epochal.tla.compiler;

import static java.util.Objects.requireNonNull;

import dev.epochal.tla.compiler.Expr.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes one class: an operator, or an expression whose evaluation is put off. */
final class Routine {
  /** For stack traces and profiles. */
  final String name;

  final List<Variable> parameters;

  /** Whether it is part of another, whose variables it may use. */
  final boolean nested;

  private @Nullable Expr body;

  /** The body comes later, since it may call this very routine. */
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

  /** The variables of the routines around it that it uses. */
  List<Variable> captured() {
    return nested ? List.copyOf(Bindings.freeIn(this)) : List.of();
  }

  /** What its method takes after the environment. */
  List<Variable> inputs() {
    List<Variable> inputs = new ArrayList<>(parameters);
    inputs.addAll(captured());
    return inputs;
  }
}

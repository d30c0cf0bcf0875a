package dev.epochal.tla.compiler;

import dev.epochal.tla.values.Bool;
import dev.epochal.tla.values.Value;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiler's intermediate language, between SANY's tree and bytecode. */
sealed interface Expr {
  Literal TRUE = new Literal(Bool.TRUE);
  Literal FALSE = new Literal(Bool.FALSE);

  /** Returns the expressions that are directly inside this one. */
  List<Expr> parts();

  /** Returns its type on the JVM's stack: an int, a boolean, a value or an array of values. */
  Class<?> type();

  record Literal(Value value) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of();
    }

    @Override
    public Class<?> type() {
      return value.getClass();
    }
  }

  /** A parameter or a bound variable. Each instance is bound in exactly one place. */
  final class Variable implements Expr {
    private final Class<?> type;

    /** Whether the variable may hold a {@link Thunk}, because its value may never be needed. */
    boolean lazy;

    /** The definition of a variable that is used only once, and so is evaluated at that use. */
    @Nullable Expr inlined;

    Variable(Class<?> type) {
      this.type = type;
    }

    @Override
    public List<Expr> parts() {
      return inlined == null ? List.of() : List.of(inlined);
    }

    @Override
    public Class<?> type() {
      return lazy ? Value.class : type;
    }
  }

  record Let(Variable variable, Expr definition, Expr body) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(definition, body);
    }

    @Override
    public Class<?> type() {
      return body.type();
    }
  }

  record If(Expr condition, Expr then, Expr otherwise) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(condition, then, otherwise);
    }

    @Override
    public Class<?> type() {
      Class<?> type = then.type();
      return type == otherwise.type() ? type : Value.class;
    }
  }

  /** A call of a Java method. Its arguments are all evaluated first, in order. */
  record Primitive(Method method, List<Expr> parts) implements Expr {
    @Override
    public Class<?> type() {
      return method.getReturnType();
    }
  }

  /** A call of a routine. The argument for a lazy parameter is evaluated only if needed. */
  record Call(Routine routine, List<Expr> parts) implements Expr {
    @Override
    public Class<?> type() {
      return Value.class;
    }
  }

  /** A loop that evaluates its body with the variable bound to each element of an array in turn. */
  record Loop(Goal goal, Variable variable, Expr elements, Expr body) implements Expr {
    /** What a loop returns. */
    enum Goal {
      /** The position of the first element for which the body is true, or -1. */
      FIND,
      /** A new array of the body's values. */
      COLLECT
    }

    @Override
    public List<Expr> parts() {
      return List.of(elements, body);
    }

    @Override
    public Class<?> type() {
      return goal == Goal.FIND ? int.class : Value[].class;
    }
  }
}

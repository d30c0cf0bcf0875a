package dev.epochal.tla.compiler;

import dev.epochal.tla.compiler.Expr.Call;
import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Let;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Variable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Decides when an argument or a LET definition is evaluated. TLA+ evaluates one only if it is used,
 * which in general needs a {@link Thunk}. That cost is avoided for a name that is used only once,
 * or that is certain to be used.
 */
final class Bindings {
  private static final int MANY = 2;

  private Bindings() {}

  /** Binds a name to a definition that is evaluated at most once, and only if the body needs it. */
  static Expr lazily(Expr definition, UnaryOperator<Expr> withName) {
    if (definition instanceof Literal || definition instanceof Variable) {
      return withName.apply(definition);
    }
    Variable name = new Variable(definition.type());
    Expr body = withName.apply(name);
    if (uses(body, name) < MANY) {
      name.inlined = definition;
      return body;
    }
    name.lazy = !surelyEvaluates(body, name);
    return new Let(name, definition, body);
  }

  /** Binds a name to a definition that is evaluated before the body. */
  static Expr eagerly(Expr definition, UnaryOperator<Expr> withName) {
    if (definition instanceof Literal) {
      return withName.apply(definition);
    }
    Variable name = new Variable(definition.type());
    return new Let(name, definition, withName.apply(name));
  }

  /** Whether the expression always evaluates the variable, unless it throws. */
  static boolean surelyEvaluates(Expr expr, Variable variable) {
    if (expr instanceof If choice) {
      return surelyEvaluates(choice.condition(), variable)
          || (surelyEvaluates(choice.then(), variable)
              && surelyEvaluates(choice.otherwise(), variable));
    } else if (expr instanceof Loop loop) {
      return surelyEvaluates(loop.elements(), variable);
    } else if (expr instanceof Let let && let.variable().lazy) {
      return surelyEvaluates(let.body(), variable);
    } else if (variable.equals(expr) || Builtins.isUndefined(expr)) {
      return true;
    }
    List<Expr> parts = expr.parts();
    for (int i = 0; i < parts.size(); i++) {
      boolean putOff = expr instanceof Call call && call.routine().parameters.get(i).lazy;
      if (!putOff && surelyEvaluates(parts.get(i), variable)) {
        return true;
      }
    }
    return false;
  }

  /** Counts how often the variable may be evaluated: 0, 1, or at least {@link #MANY}. */
  private static int uses(Expr expr, Variable variable) {
    if (variable.equals(expr)) {
      return 1;
    } else if (expr instanceof Loop loop) {
      return uses(loop.elements(), variable) + (uses(loop.body(), variable) > 0 ? MANY : 0);
    } else if (expr instanceof Call call && call.routine().captured().contains(variable)) {
      return MANY;
    }
    int uses = 0;
    for (Expr part : expr.parts()) {
      uses += uses(part, variable);
    }
    return uses;
  }

  /** Returns the free variables of a routine, always in the same order. */
  static Set<Variable> freeIn(Routine routine) {
    return freeIn(routine, new HashSet<>());
  }

  private static Set<Variable> freeIn(Routine routine, Set<Routine> callers) {
    Set<Variable> free = new LinkedHashSet<>();
    // Skip a routine that is still being translated. The variable in question is bound inside its
    // body, so it cannot be free in it.
    if (routine.nested && routine.isDefined() && callers.add(routine)) {
      addFree(routine.body(), free, callers);
      routine.parameters.forEach(free::remove);
      callers.remove(routine);
    }
    return free;
  }

  private static void addFree(Expr expr, Set<Variable> free, Set<Routine> callers) {
    for (Expr part : expr.parts()) {
      addFree(part, free, callers);
    }
    if (expr instanceof Variable variable && variable.inlined == null) {
      free.add(variable);
    } else if (expr instanceof Let let) {
      free.remove(let.variable());
    } else if (expr instanceof Loop loop) {
      free.remove(loop.variable());
    } else if (expr instanceof Call call) {
      free.addAll(freeIn(call.routine(), callers));
    }
  }
}

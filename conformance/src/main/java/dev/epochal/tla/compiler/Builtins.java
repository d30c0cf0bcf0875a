package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.Expr.FALSE;
import static dev.epochal.tla.compiler.Expr.TRUE;

import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Primitive;
import dev.epochal.tla.values.Bool;
import dev.epochal.tla.values.Builtin;
import dev.epochal.tla.values.Fcn;
import dev.epochal.tla.values.FiniteSet;
import dev.epochal.tla.values.Int;
import dev.epochal.tla.values.Sequences;
import dev.epochal.tla.values.Sets;
import dev.epochal.tla.values.Str;
import dev.epochal.tla.values.Value;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates the operators of TLA+ and of its standard modules that bind no variable. */
final class Builtins {
  private static final Map<String, Method> METHODS =
      methodsOf(
          Value.class,
          Bool.class,
          Int.class,
          Str.class,
          FiniteSet.class,
          Sets.class,
          Fcn.class,
          Sequences.class,
          Environment.class);

  private Builtins() {}

  /** Applies the operator that SANY knows by this name. */
  static Expr apply(String name, List<Expr> operands) {
    return switch (name) {
      case "$Nop" -> operands.get(0);
      case "$IfThenElse" -> new If(operands.get(0), operands.get(1), operands.get(2));
      case "\\land", "$ConjList" -> all(operands);
      case "\\lor", "$DisjList" -> not(all(operands.stream().map(Builtins::not).toList()));
      case "=>" -> not(all(List.of(operands.get(0), not(operands.get(1)))));
      case "\\lnot" -> not(operands.get(0));
      case "=" -> equality(operands.get(0), operands.get(1));
      case "/=" -> not(apply("=", operands));
      case "\\in" -> membership(operands.get(0), operands.get(1));
      case "\\notin" -> not(apply("\\in", operands));
      case "$FcnApply", "$RcdSelect" -> get(operands.get(0), operands.get(1));
      case "UNION" -> union(operands.get(0));
      default -> call(name, operands);
    };
  }

  /** Calls the method that is marked {@link Builtin} with this name. */
  static Expr call(String name, Expr... operands) {
    return call(name, List.of(operands));
  }

  static Expr call(String name, List<Expr> operands) {
    Method method = METHODS.get(name);
    return method == null ? undefined(name) : new Primitive(method, operands);
  }

  /** Returns an expression that throws when it is evaluated, so that the interpreter takes over. */
  static Expr undefined(String what) {
    return call("undefined", text(what));
  }

  static boolean isUndefined(Expr expr) {
    return is("undefined", expr);
  }

  static Expr not(Expr condition) {
    return new If(condition, FALSE, TRUE);
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isNegation(If choice) {
    return choice.then() == FALSE && choice.otherwise() == TRUE;
  }

  static Expr number(int number) {
    return new Literal(Int.of(number));
  }

  static Expr text(String text) {
    return new Literal(Str.of(text));
  }

  static Expr all(List<Expr> conditions) {
    return conditions.isEmpty()
        ? TRUE
        : new If(conditions.get(0), all(conditions.subList(1, conditions.size())), FALSE);
  }

  static Expr get(Expr function, Expr key) {
    return key instanceof Literal literal && literal.value() instanceof Str name
        ? call("getField", function, number(name.index))
        : call("$FcnApply", function, key);
  }

  static Expr put(Expr copy, Expr key, Expr value) {
    return key instanceof Literal literal && literal.value() instanceof Str name
        ? call("putField", copy, number(name.index), value)
        : call("put", copy, key, value);
  }

  /**
   * Picks a faster comparison if the type of either side is known. Comparing values of different
   * kinds is an error, so the other side must have that type too.
   */
  private static Expr equality(Expr left, Expr right) {
    List<Class<?>> types = List.of(left.type(), right.type());
    if (types.contains(int.class) || types.contains(Int.class)) {
      return call("areSameNumber", left, right);
    } else if (right instanceof Literal literal && literal.value().isNil()) {
      return call("isNil", left);
    }
    return call(types.contains(Str.class) ? "isSameString" : "=", left, right);
  }

  /** Tests membership. A range, Nat or Int is tested by comparison, without listing its members. */
  private static Expr membership(Expr value, Expr set) {
    if (is("..", set)) {
      return call("isBetween", value, set.parts().get(0), set.parts().get(1));
    } else if (isUndefined(set) && List.of(undefined("Nat"), undefined("Int")).contains(set)) {
      return call("\\geq", value, number(set.equals(undefined("Nat")) ? 0 : Integer.MIN_VALUE));
    }
    return call("\\in", value, set);
  }

  /** For {@code UNION {f(x) : x \in S}}, this avoids building and sorting the outer set. */
  private static Expr union(Expr sets) {
    return is("$SetEnumerate", sets) && !sets.parts().isEmpty() && isArray(sets.parts().get(0))
        ? call("unionOfAll", sets.parts())
        : call("UNION", sets);
  }

  /** Whether the expression is an array, which fills all of a method's variable arguments. */
  static boolean isArray(Expr expr) {
    return expr instanceof Loop loop && loop.goal() == Loop.Goal.COLLECT;
  }

  private static boolean is(String name, Expr expr) {
    return expr instanceof Primitive primitive && primitive.method().equals(METHODS.get(name));
  }

  private static Map<String, Method> methodsOf(Class<?>... classes) {
    Map<String, Method> methods = new HashMap<>();
    for (Class<?> each : classes) {
      for (Method method : each.getDeclaredMethods()) {
        Builtin builtin = method.getAnnotation(Builtin.class);
        if (builtin != null && !method.isBridge()) {
          methods.put(builtin.value().isEmpty() ? method.getName() : builtin.value(), method);
        }
      }
    }
    return methods;
  }
}

package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.ClassGenerator.THUNK;
import static dev.epochal.tla.compiler.ClassGenerator.VALUE;
import static java.util.Objects.requireNonNull;

import dev.epochal.tla.compiler.Expr.Call;
import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Let;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Primitive;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.values.Bool;
import dev.epochal.tla.values.Int;
import dev.epochal.tla.values.Value;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes the bytecode of a routine's body. There are no explicit type checks: a value of the wrong
 * kind fails a cast, and the interpreter then reports the error.
 */
final class Emitter {
  private final ClassGenerator owner;
  private final Routine routine;
  private final GeneratorAdapter code;

  /** For each variable, the action that emits the code to push its content. */
  private final Map<Variable, Runnable> loads = new HashMap<>();

  Emitter(ClassGenerator owner, Routine routine, GeneratorAdapter code) {
    this.owner = owner;
    this.routine = routine;
    this.code = code;
  }

  void emit() {
    for (Variable input : routine.inputs()) {
      int position = loads.size() + 1;
      loads.put(input, () -> code.loadArg(position));
    }
    push(routine.body(), Value.class);
  }

  /** Emits code that leaves the expression's value on the stack, converted to the wanted type. */
  private void push(Expr expr, Class<?> wanted) {
    if (expr instanceof Literal literal) {
      pushLiteral(literal.value(), wanted);
    } else if (expr instanceof Variable variable && variable.inlined != null) {
      push(variable.inlined, wanted);
    } else if (expr instanceof Let let) {
      bind(let);
      push(let.body(), wanted);
    } else if (expr instanceof If choice) {
      choose(choice, arm -> push(arm, wanted));
    } else {
      if (expr instanceof Variable variable) {
        pushValueOf(variable);
      } else if (expr instanceof Primitive primitive) {
        invoke(primitive);
      } else if (expr instanceof Call call) {
        invoke(call);
      } else {
        loop((Loop) expr);
      }
      convert(expr.type(), wanted);
    }
  }

  /** Emits a jump to the target that is taken if the condition has that outcome. */
  private void jumpIf(Expr condition, boolean outcome, Label target) {
    if (condition instanceof Literal literal && literal.value() instanceof Bool truth) {
      if (truth.asBoolean() == outcome) {
        code.goTo(target);
      }
    } else if (condition instanceof Variable variable && variable.inlined != null) {
      jumpIf(variable.inlined, outcome, target);
    } else if (condition instanceof Let let) {
      bind(let);
      jumpIf(let.body(), outcome, target);
    } else if (condition instanceof If choice && Builtins.isNegation(choice)) {
      jumpIf(choice.condition(), !outcome, target);
    } else if (condition instanceof If choice) {
      choose(choice, arm -> jumpIf(arm, outcome, target));
    } else {
      push(condition, boolean.class);
      code.ifZCmp(outcome ? GeneratorAdapter.NE : GeneratorAdapter.EQ, target);
    }
  }

  private void choose(If choice, Consumer<Expr> emitArm) {
    Label otherwise = code.newLabel();
    Label end = code.newLabel();
    jumpIf(choice.condition(), false, otherwise);
    emitArm.accept(choice.then());
    code.goTo(end);
    code.mark(otherwise);
    emitArm.accept(choice.otherwise());
    code.mark(end);
  }

  private void pushLiteral(Value value, Class<?> wanted) {
    if (wanted == int.class && value instanceof Int) {
      code.push(value.asInt());
    } else if (wanted == boolean.class && value instanceof Bool) {
      code.push(value.asBoolean());
    } else {
      owner.pushLiteral(value, code);
      convert(value.getClass(), wanted);
    }
  }

  private void pushValueOf(Variable variable) {
    load(variable);
    if (variable.lazy) {
      code.invokeStatic(THUNK, new Method("force", VALUE, new Type[] {Type.getType(Object.class)}));
    }
  }

  private void bind(Let let) {
    pushFor(let.variable(), let.definition());
    store(let.variable());
  }

  /** Pushes the content of a variable or a parameter, which is a thunk for some lazy ones. */
  private void pushFor(Variable holder, Expr expr) {
    if (!holder.lazy) {
      push(expr, holder.type());
    } else if (expr instanceof Variable variable && variable.inlined != null) {
      pushFor(holder, variable.inlined);
    } else if (expr instanceof Variable variable && variable.lazy) {
      load(variable);
    } else if (expr instanceof Variable || expr instanceof Literal) {
      push(expr, Value.class);
    } else {
      Routine later = new Routine(routine.name, List.of(), true);
      later.define(expr);
      code.newInstance(ClassGenerator.classOf(later));
      code.dup();
      code.loadArg(0);
      later.captured().forEach(this::load);
      code.invokeConstructor(ClassGenerator.classOf(later), ClassGenerator.constructor(later));
    }
  }

  private void invoke(Call call) {
    Routine called = call.routine();
    code.loadArg(0);
    for (int i = 0; i < call.parts().size(); i++) {
      pushFor(called.parameters.get(i), call.parts().get(i));
    }
    called.captured().forEach(this::load);
    code.invokeStatic(ClassGenerator.classOf(called), ClassGenerator.run(called));
  }

  private void invoke(Primitive primitive) {
    java.lang.reflect.Method method = primitive.method();
    Class<?> home = method.getDeclaringClass();
    boolean isStatic = Modifier.isStatic(method.getModifiers());
    List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
    if (!isStatic && home == Environment.class) {
      code.loadArg(0);
    } else if (!isStatic) {
      types.add(0, home);
    }
    List<Expr> operands = primitive.parts();
    int fixed = types.size() - (method.isVarArgs() ? 1 : 0);
    for (int i = 0; i < fixed; i++) {
      push(operands.get(i), types.get(i));
    }
    if (method.isVarArgs()) {
      pushArray(operands.subList(fixed, operands.size()));
    }
    if (isStatic) {
      code.invokeStatic(Type.getType(home), Method.getMethod(method));
    } else {
      code.invokeVirtual(Type.getType(home), Method.getMethod(method));
    }
  }

  private void pushArray(List<Expr> elements) {
    if (elements.size() == 1 && Builtins.isArray(elements.get(0))) {
      push(elements.get(0), Value[].class);
      return;
    }
    code.push(elements.size());
    code.newArray(VALUE);
    for (int i = 0; i < elements.size(); i++) {
      code.dup();
      code.push(i);
      push(elements.get(i), Value.class);
      code.arrayStore(VALUE);
    }
  }

  private void loop(Loop loop) {
    Variable elements = new Variable(Value[].class);
    Variable results = new Variable(Value[].class);
    boolean collects = loop.goal() == Loop.Goal.COLLECT;
    push(loop.elements(), Value[].class);
    store(elements);
    if (collects) {
      load(elements);
      code.arrayLength();
      code.newArray(VALUE);
      store(results);
    }
    int position = code.newLocal(Type.INT_TYPE);
    code.push(0);
    code.storeLocal(position);

    Label found = code.newLabel();
    Label exhausted = code.newLabel();
    Label next = code.mark();
    code.loadLocal(position);
    load(elements);
    code.arrayLength();
    code.ifICmp(GeneratorAdapter.GE, exhausted);
    load(elements);
    code.loadLocal(position);
    code.arrayLoad(VALUE);
    store(loop.variable());
    if (collects) {
      load(results);
      code.loadLocal(position);
      push(loop.body(), Value.class);
      code.arrayStore(VALUE);
    } else {
      jumpIf(loop.body(), true, found);
    }
    code.iinc(position, 1);
    code.goTo(next);

    code.mark(exhausted);
    if (collects) {
      load(results);
    } else {
      code.push(-1);
      code.storeLocal(position);
      code.mark(found);
      code.loadLocal(position);
    }
  }

  private void convert(Class<?> actual, Class<?> wanted) {
    if (wanted.isAssignableFrom(actual)) {
      return;
    } else if (actual.isPrimitive()) {
      Type box = boxOf(actual);
      code.invokeStatic(box, new Method("of", box, new Type[] {Type.getType(actual)}));
    }
    code.checkCast(wanted.isPrimitive() ? boxOf(wanted) : Type.getType(wanted));
    if (wanted.isPrimitive()) {
      String getter = wanted == int.class ? "int asInt()" : "boolean asBoolean()";
      code.invokeVirtual(boxOf(wanted), Method.getMethod(getter));
    }
  }

  private static Type boxOf(Class<?> primitive) {
    return Type.getType(primitive == int.class ? Int.class : Bool.class);
  }

  private void load(Variable variable) {
    requireNonNull(loads.get(variable)).run();
  }

  private void store(Variable variable) {
    int local = code.newLocal(ClassGenerator.storedType(variable));
    code.storeLocal(local);
    loads.put(variable, () -> code.loadLocal(local));
  }
}

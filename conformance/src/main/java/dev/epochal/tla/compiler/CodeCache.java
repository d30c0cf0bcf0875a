package dev.epochal.tla.compiler;

import dev.epochal.tla.compiler.Expr.Call;
import dev.epochal.tla.compiler.Expr.Let;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Primitive;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.values.Value;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Holds all the compiled code in this JVM, and generates each class when it is first used. Two
 * routines share a class if they, and all that they call, are identical. So a new scope or proposal
 * finds most of its code already generated, and already optimised by the JVM.
 */
public final class CodeCache extends ClassLoader {
  static final CodeCache SHARED = new CodeCache();

  private final Map<List<Object>, Routine> byContent = new HashMap<>();
  private final Map<Routine, String> classNames = new HashMap<>();
  private final Map<String, Routine> byClassName = new HashMap<>();
  private final List<Value> literals = new ArrayList<>();

  private CodeCache() {
    super(CodeCache.class.getClassLoader());
  }

  /** Returns an earlier routine that is identical to this one, or else this one. */
  synchronized Routine share(Routine routine) {
    Content content = new Content();
    content.add(routine);
    return byContent.computeIfAbsent(content.tokens, unused -> routine);
  }

  synchronized String className(Routine routine) {
    return classNames.computeIfAbsent(
        routine,
        unused -> {
          String word = StringUtils.substringAfterLast("!" + routine.name, "!");
          String name = (StringUtils.isAlphanumeric(word) ? word : "Op") + "$" + classNames.size();
          byClassName.put(name, routine);
          return name;
        });
  }

  /** Returns the method {@code run} of a routine's class. */
  Method methodOf(Routine routine) {
    try {
      return Stream.of(loadClass(className(routine)).getDeclaredMethods())
          .filter(method -> method.getName().equals("run"))
          .findFirst()
          .orElseThrow();
    } catch (ClassNotFoundException e) {
      throw new LinkageError(routine.name + " was not generated", e);
    }
  }

  /** Registers a literal under a number, which a generated class passes to {@link #literal}. */
  synchronized int number(Value literal) {
    literals.add(literal);
    return literals.size() - 1;
  }

  public static Value literal(int number) {
    synchronized (SHARED) {
      return SHARED.literals.get(number);
    }
  }

  /** Does not ask the parent loader for a generated class, since that would fail, and slowly. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Routine routine = byClassName.get(name);
    if (routine == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = new ClassGenerator(routine).generate();
    return defineClass(name, bytes, 0, bytes.length);
  }

  /**
   * Flattens a routine into a list that serves as its key. Variables and nested routines are
   * numbered in order of appearance, so that their names do not matter.
   */
  private static final class Content {
    final List<Object> tokens = new ArrayList<>();
    private final Map<Object, Integer> numbers = new HashMap<>();

    void add(Routine routine) {
      boolean isNew = !numbers.containsKey(routine);
      addNumberOf(routine);
      if (isNew) {
        tokens.add(routine.parameters.size());
        routine.parameters.forEach(this::add);
        add(routine.body());
      }
    }

    private void add(Expr expr) {
      tokens.add(expr.getClass());
      if (expr instanceof Literal literal) {
        tokens.add(literal.value());
      } else if (expr instanceof Variable variable) {
        addNumberOf(variable);
        tokens.add(variable.lazy);
      } else if (expr instanceof Let let) {
        add(let.variable());
      } else if (expr instanceof Loop loop) {
        tokens.add(loop.goal());
        add(loop.variable());
      } else if (expr instanceof Primitive primitive) {
        tokens.add(primitive.method());
      } else if (expr instanceof Call call && call.routine().nested) {
        add(call.routine());
      } else if (expr instanceof Call call) {
        tokens.add(call.routine());
      }
      List<Expr> parts = expr.parts();
      tokens.add(parts.size());
      parts.forEach(this::add);
    }

    private void addNumberOf(Object named) {
      numbers.putIfAbsent(named, numbers.size());
      tokens.add(numbers.get(named));
    }
  }
}

package dev.epochal.tla.compiler;

import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.compiler.Names.Operator;
import dev.epochal.tla.values.Undefined;
import dev.epochal.tla.values.Value;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.SymbolNode;
import tlc2.tool.ITool;

/** Compiles parts of one loaded model. Neither it nor the code that it returns is thread-safe. */
public final class Compiler {
  /** Compiled code. If it throws, the caller must ask the interpreter instead. */
  public interface Code {
    Value run(Value... inputs);
  }

  private final Translator translator;
  private final Environment environment;
  private final List<SymbolNode> variables;

  /** The memoized operators must read no variable. */
  public Compiler(
      ITool tool, List<SymbolNode> variables, Set<OpDefNode> memoized, Environment environment) {
    this.translator = new Translator(tool, memoized, environment);
    this.environment = environment;
    this.variables = variables;
  }

  /** Compiles an operator. The code takes its arguments. */
  public Code operator(OpDefNode definition) {
    return code(
        definition.getArity(),
        inputs ->
            translator
                .defined(definition, Names.NONE, false)
                .apply(inputs.stream().map(Operator::of).toList()));
  }

  /** Compiles an expression about one state. The code takes the values of the variables. */
  public Code stateFunction(SemanticNode expression) {
    return code(variables.size(), inputs -> translator.expression(expression, named(inputs)));
  }

  /** Compiles an expression about a step. The code takes the variables, then the primed ones. */
  public Code stepFunction(SemanticNode expression) {
    return code(2 * variables.size(), inputs -> translator.expression(expression, named(inputs)));
  }

  /** Compiles an action. The code takes the variables, and returns a tuple of successor tuples. */
  public Code successors(SemanticNode action) {
    Actions actions = new Actions(translator, variables);
    Code code = code(variables.size(), inputs -> actions.successors(action, named(inputs)));
    return state -> environment.successorsFrom(() -> code.run(state));
  }

  private Names named(List<Variable> inputs) {
    Names names = Names.NONE;
    for (int i = 0; i < inputs.size(); i++) {
      SymbolNode variable = variables.get(i % variables.size());
      names =
          i < variables.size()
              ? names.with(variable, inputs.get(i))
              : names.withPrimed(names.primed().plus(variable, inputs.get(i)));
    }
    return names;
  }

  private Code code(int inputs, Function<List<Variable>, Expr> body) {
    Routine entry =
        new Routine(
            "Entry",
            Stream.generate(() -> new Variable(Value.class)).limit(inputs).toList(),
            false);
    try {
      entry.define(body.apply(entry.parameters));
    } catch (Undefined | StackOverflowError tooLarge) {
      entry.define(Builtins.undefined("a definition that is too large"));
    }
    Method run = CodeCache.SHARED.methodOf(CodeCache.SHARED.share(entry));
    // This spares each call the access check, which has to look up the caller.
    run.setAccessible(true);
    return values -> {
      Object[] arguments = new Object[1 + values.length];
      arguments[0] = environment;
      System.arraycopy(values, 0, arguments, 1, values.length);
      try {
        return (Value) run.invoke(null, arguments);
      } catch (InvocationTargetException e) {
        throw ExceptionUtils.asRuntimeException(e.getCause());
      } catch (IllegalAccessException e) {
        throw new LinkageError("compiled code cannot be called", e);
      }
    };
  }
}

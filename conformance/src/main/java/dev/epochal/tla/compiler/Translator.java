package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.Builtins.call;
import static dev.epochal.tla.compiler.Builtins.text;
import static dev.epochal.tla.compiler.Builtins.undefined;

import dev.epochal.tla.compiler.Expr.Call;
import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.compiler.Names.Operator;
import dev.epochal.tla.values.Conversion;
import dev.epochal.tla.values.Str;
import dev.epochal.tla.values.Undefined;
import dev.epochal.tla.values.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tla2sany.semantic.ASTConstants;
import tla2sany.semantic.AtNode;
import tla2sany.semantic.LabelNode;
import tla2sany.semantic.LetInNode;
import tla2sany.semantic.NumeralNode;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpArgNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.StringNode;
import tla2sany.semantic.SubstInNode;
import tla2sany.semantic.SymbolNode;
import tlc2.tool.ITool;
import tlc2.util.Context;
import tlc2.value.IValue;
import tlc2.value.impl.OpValue;

/**
 * Translates expressions, and the definitions that they use, into {@link Expr}. It asks TLC what
 * each symbol stands for, so constants and substitutions mean the same as in the interpreter.
 *
 * <p>A definition is inlined at each use if it is small, reads a variable, takes an operator as an
 * argument or stands in a LET. So an operator never has to be passed as a value, and a routine
 * never needs the state.
 */
final class Translator {
  /** The largest definition that is inlined for its size alone, counted in nodes of SANY's tree. */
  private static final int SMALL = 10;

  /** Limits inlining, which could go on for ever if a substitution creates a cycle. */
  private static final int MOST_APPLICATIONS = 50_000;

  private final ITool tool;
  private final Set<OpDefNode> memoized;
  private final Environment environment;
  private final Constructs constructs = new Constructs(this);
  private final Map<OpDefNode, Routine> routines = new HashMap<>();
  private int applications;

  Translator(ITool tool, Set<OpDefNode> memoized, Environment environment) {
    this.tool = tool;
    this.memoized = memoized;
    this.environment = environment;
  }

  Expr expression(SemanticNode node, Names names) {
    if (node instanceof OpApplNode application) {
      return constructs
          .translate(application, names)
          .orElseGet(
              () ->
                  operator(application.getOperator(), names).apply(arguments(application, names)));
    } else if (node instanceof LetInNode let) {
      return let(List.of(let.getLets()), names, inner -> expression(let.getBody(), inner));
    } else if (node instanceof NumeralNode number && number.useVal()) {
      return Builtins.number(number.val());
    } else if (node instanceof StringNode string) {
      return text(string.getRep().toString());
    } else if (node instanceof AtNode) {
      return names.at();
    } else if (node instanceof LabelNode label) {
      return expression(label.getBody(), names);
    } else if (node instanceof SubstInNode instance && instance.getSubsts().length == 0) {
      return expression(instance.getBody(), names);
    }
    return undefined("the expression at " + node.getLocation());
  }

  List<Operator> arguments(OpApplNode application, Names names) {
    List<Operator> arguments = new ArrayList<>();
    for (SemanticNode argument : application.getArgs()) {
      arguments.add(
          argument instanceof OpArgNode passed
              ? operator(passed.getOp(), names)
              : Operator.of(expression(argument, names)));
    }
    return arguments;
  }

  /** Binds the definitions of a LET, and translates its body. */
  Expr let(List<OpDefNode> definitions, Names names, Function<Names, Expr> body) {
    if (definitions.isEmpty()) {
      return body.apply(names);
    }
    OpDefNode first = definitions.get(0);
    List<OpDefNode> rest = definitions.subList(1, definitions.size());
    if (!first.getSource().equals(first)) {
      // An INSTANCE brought this definition in, so it is translated as part of its own module.
      return let(rest, names, body);
    } else if (first.getArity() > 0) {
      return let(rest, names.with(first, defined(first, names, true)), body);
    }
    return Bindings.lazily(
        expression(first.getBody(), names), value -> let(rest, names.with(first, value), body));
  }

  /** Translates a definition's body, with its parameters bound to the arguments. */
  Expr bind(
      OpDefNode definition, List<Operator> arguments, Names names, Function<Names, Expr> body) {
    if (arguments.isEmpty()) {
      return body.apply(names);
    }
    SymbolNode parameter = definition.getParams()[definition.getArity() - arguments.size()];
    List<Operator> rest = arguments.subList(1, arguments.size());
    return parameter.getArity() > 0
        ? bind(definition, rest, names.with(parameter, arguments.get(0)), body)
        : Bindings.lazily(
            arguments.get(0).value(),
            value -> bind(definition, rest, names.with(parameter, value), body));
  }

  /** Asks TLC for the meaning of a symbol that no enclosing expression binds. */
  Object lookUp(SymbolNode symbol) {
    return tool.lookup(symbol, Context.Empty, false);
  }

  Operator operator(SymbolNode symbol, Names names) {
    Operator bound = names.get(symbol);
    if (bound != null) {
      return bound;
    }
    Object meaning = lookUp(symbol);
    if (meaning instanceof Hook hook) {
      return arguments -> hooked(hook, arguments, names);
    } else if (meaning instanceof IValue value && !(value instanceof OpValue)) {
      return Operator.of(constant(symbol, value));
    } else if (meaning instanceof OpDefNode definition
        && definition.getKind() != ASTConstants.BuiltInKind) {
      return defined(definition, names, definition.getName().equals("LAMBDA"));
    } else if (symbol instanceof OpDefNode standard && isStandard(standard)) {
      return arguments -> constructs.standard(standard.getSource().getName().toString(), arguments);
    }
    return arguments -> undefined(symbol.getName().toString());
  }

  private static boolean isStandard(OpDefNode definition) {
    return definition.getKind() == ASTConstants.BuiltInKind
        || List.of("Naturals", "Integers", "Sequences", "FiniteSets", "TLC")
            .contains(definition.getSource().getLocation().source());
  }

  private Expr hooked(Hook hook, List<Operator> arguments, Names names) {
    if (hook instanceof Hook.Substitute substitute) {
      return call(
          "leaveWith",
          call("enter", text(substitute.name())),
          defined(substitute.definition(), names, false).apply(arguments));
    }
    Expr operand = arguments.get(0).value();
    return hook instanceof Hook.Condition condition
        ? call("branch", operand, text(condition.branch(true)), text(condition.branch(false)))
        : operand;
  }

  /**
   * Translates a constant value. One that depends on the configuration is read from the
   * environment, so that all scopes can share the code.
   */
  private Expr constant(SymbolNode symbol, IValue given) {
    Value value;
    try {
      value = Conversion.fromTlc(given);
    } catch (RuntimeException infinite) {
      return undefined(symbol.getName().toString());
    }
    if (symbol instanceof OpDefNode definition
        && (definition.getBody() == null || definition.getBody().getAllParams().isEmpty())) {
      return new Literal(value);
    }
    Str name = Str.of(symbol.getLocation().source() + "!" + symbol.getName());
    environment.define(name, value);
    return call("constant", new Literal(name));
  }

  /**
   * Returns the operator that translates calls of a definition. A {@code local} one, from a LET or
   * a LAMBDA, may use the names around it.
   */
  Operator defined(OpDefNode definition, Names names, boolean local) {
    if (definition.getInRecursive() && definition.getArity() > 0) {
      return recursive(definition, names);
    }
    boolean copied =
        local
            || definition.getLevel() > 0
            || Stream.of(definition.getParams()).anyMatch(parameter -> parameter.getArity() > 0)
            || (!memoized.contains(definition) && size(definition.getBody()) <= SMALL);
    return arguments -> {
      if (++applications > MOST_APPLICATIONS) {
        throw new Undefined("definitions that grow too large when they are copied");
      }
      return copied
          ? bind(definition, arguments, names, inner -> expression(definition.getBody(), inner))
          : new Call(routine(definition), arguments.stream().map(Operator::value).toList());
    };
  }

  private Routine routine(OpDefNode definition) {
    Routine known = routines.get(definition);
    if (known == null) {
      Routine routine = declared(definition, false);
      Expr body = expression(definition.getBody(), withParameters(definition, routine, Names.NONE));
      if (memoized.contains(definition)) {
        routine.define(remembered(routine, body));
      } else {
        define(routine, body);
      }
      known = CodeCache.SHARED.share(routine);
      routines.put(definition, known);
    }
    return known;
  }

  /**
   * Translates a recursive operator as a routine nested in its caller. Shared routines then never
   * call each other in a cycle, and can be compared one at a time.
   */
  private Operator recursive(OpDefNode definition, Names names) {
    Routine routine = declared(definition, true);
    routine.parameters.forEach(parameter -> parameter.lazy = true);
    Operator itself =
        arguments -> new Call(routine, arguments.stream().map(Operator::value).toList());
    return arguments -> {
      if (!routine.isDefined()) {
        Names inner = withParameters(definition, routine, names.with(definition, itself));
        define(routine, expression(definition.getBody(), inner));
      }
      return itself.apply(arguments);
    };
  }

  private static Routine declared(OpDefNode definition, boolean nested) {
    return new Routine(
        definition.getName().toString(),
        Stream.generate(() -> new Variable(Value.class)).limit(definition.getArity()).toList(),
        nested);
  }

  private static Names withParameters(OpDefNode definition, Routine routine, Names names) {
    Names inner = names;
    for (int i = 0; i < definition.getArity(); i++) {
      inner = inner.with(definition.getParams()[i], routine.parameters.get(i));
    }
    return inner;
  }

  private static void define(Routine routine, Expr body) {
    routine.parameters.forEach(
        parameter -> parameter.lazy = !Bindings.surelyEvaluates(body, parameter));
    routine.define(body);
  }

  /**
   * Wraps a body so that its result is cached for each list of arguments, all of which are
   * therefore evaluated first. This is sound because the operator reads no variable, and arguments
   * are compared exactly and not by their hashes.
   */
  private static Expr remembered(Routine routine, Expr body) {
    List<Expr> key = new ArrayList<>(List.of(text(routine.name)));
    key.addAll(routine.parameters);
    return Bindings.eagerly(
        call("$Tuple", key),
        tuple ->
            Bindings.eagerly(
                call("recall", tuple),
                known -> new If(call("isRecalled", known), known, call("remember", tuple, body))));
  }

  /** Counts the nodes of a tree, but stops once there are more than {@link #SMALL}. */
  private static int size(@Nullable SemanticNode node) {
    SemanticNode[] children = node == null ? null : node.getChildren();
    int size = 1;
    for (int i = 0; children != null && i < children.length && size <= SMALL; i++) {
      size += size(children[i]);
    }
    return size;
  }
}

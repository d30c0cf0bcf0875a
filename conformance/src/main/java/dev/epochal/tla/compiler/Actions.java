package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.Builtins.call;
import static dev.epochal.tla.compiler.Expr.TRUE;

import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.values.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.pcollections.PMap;
import tla2sany.semantic.LetInNode;
import tla2sany.semantic.LevelConstants;
import tla2sany.semantic.LevelNode;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.SymbolNode;

/**
 * Translates an action into code that finds a state's successors, in the same order as TLC. Like
 * TLC it works from left to right: the first {@code x' = e} assigns x, and each disjunct is tried
 * in turn. The code passes each successor to the {@link Environment}, and always returns TRUE.
 */
record Actions(Translator translator, List<SymbolNode> variables) {
  /** Translates the rest of the action, given the variables that have been assigned so far. */
  private interface Rest extends Function<PMap<SymbolNode, Expr>, Expr> {}

  Expr successors(SemanticNode action, Names names) {
    return action(
        action,
        names,
        assigned ->
            assigned.size() < variables.size()
                ? Builtins.undefined("an action that leaves a variable open")
                : call(
                    "addSuccessor",
                    call("$Tuple", variables.stream().map(assigned::get).toList())));
  }

  private Expr action(SemanticNode node, Names names, Rest rest) {
    if (((LevelNode) node).getLevel() < LevelConstants.ActionLevel) {
      return condition(node, names, rest);
    } else if (node instanceof LetInNode let) {
      return translator.let(
          List.of(let.getLets()), names, inner -> action(let.getBody(), inner, rest));
    }
    return node instanceof OpApplNode application
        ? application(application, names, rest)
        : condition(node, names, rest);
  }

  private Expr application(OpApplNode node, Names names, Rest rest) {
    List<SemanticNode> operands = List.of(node.getArgs());
    Function<SemanticNode, Expr> then = operand -> action(operand, names, rest);
    return switch (node.getOperator().getName().toString()) {
      case "\\land", "$ConjList" -> inTurn(operands, names, rest, this::action);
      case "\\lor", "$DisjList" -> Builtins.all(operands.stream().map(then).toList());
      case "$BoundedExists" ->
          new Binders(translator, node, names)
              .forAll(inner -> action(operands.get(0), inner, rest));
      case "$IfThenElse" ->
          new If(
              translator.expression(operands.get(0), names),
              then.apply(operands.get(1)),
              then.apply(operands.get(2)));
      case "$Case" -> new Constructs(translator).cases(operands, names, then);
      case "UNCHANGED" -> unchanged(operands.get(0), names, rest);
      case "=", "\\in" ->
          unassigned(operands.get(0), names)
              .map(variable -> assignment(variable, node, names, rest))
              .orElseGet(() -> condition(node, names, rest));
      default ->
          definitionOf(node, names)
              .map(
                  definition ->
                      translator.bind(
                          definition,
                          translator.arguments(node, names),
                          names,
                          inner -> action(definition.getBody(), inner, rest)))
              .orElseGet(() -> condition(node, names, rest));
    };
  }

  private Expr condition(SemanticNode node, Names names, Rest rest) {
    return new If(translator.expression(node, names), rest.apply(names.primed()), TRUE);
  }

  private Expr assignment(SymbolNode variable, OpApplNode node, Names names, Rest rest) {
    Expr right = translator.expression(node.getArgs()[1], names);
    if (node.getOperator().getName().equals("=")) {
      return Bindings.eagerly(right, value -> rest.apply(names.primed().plus(variable, value)));
    }
    Variable member = new Variable(Value.class);
    Expr stops = Builtins.not(rest.apply(names.primed().plus(variable, member)));
    Expr each = new Loop(Loop.Goal.FIND, member, call("members", right), stops);
    return call("<", each, Builtins.number(0));
  }

  private Expr unchanged(SemanticNode node, Names names, Rest rest) {
    if (node instanceof OpApplNode application) {
      SymbolNode symbol = application.getOperator();
      Optional<OpDefNode> definition = definitionOf(application, names);
      if (variables.contains(symbol) && !names.primed().containsKey(symbol)) {
        return rest.apply(names.primed().plus(symbol, translator.expression(node, names)));
      } else if (symbol.getName().equals("$Tuple")) {
        return inTurn(List.of(application.getArgs()), names, rest, this::unchanged);
      } else if (definition.isPresent() && symbol.getArity() == 0) {
        return unchanged(definition.get().getBody(), names, rest);
      }
    }
    return Builtins.undefined("UNCHANGED of the expression at " + node.getLocation());
  }

  /** Translates one conjunct, and then the rest of the action. */
  private interface Conjunct {
    Expr translate(SemanticNode node, Names names, Rest rest);
  }

  private static Expr inTurn(List<SemanticNode> nodes, Names names, Rest rest, Conjunct each) {
    return nodes.isEmpty()
        ? rest.apply(names.primed())
        : each.translate(
            nodes.get(0),
            names,
            assigned ->
                inTurn(nodes.subList(1, nodes.size()), names.withPrimed(assigned), rest, each));
  }

  /** Returns x if the node is {@code x'} and x has not been assigned yet. */
  private Optional<SymbolNode> unassigned(SemanticNode node, Names names) {
    return node instanceof OpApplNode prime
            && prime.getOperator().getName().equals("'")
            && prime.getArgs()[0] instanceof OpApplNode name
        ? Optional.of(name.getOperator())
            .filter(symbol -> variables.contains(symbol) && !names.primed().containsKey(symbol))
        : Optional.empty();
  }

  /** Returns the definition that the node calls, if it is top-level and not recursive. */
  private Optional<OpDefNode> definitionOf(OpApplNode node, Names names) {
    return names.get(node.getOperator()) == null
            && translator.lookUp(node.getOperator()) instanceof OpDefNode definition
            && definition.getBody() != null
            && !definition.getInRecursive()
        ? Optional.of(definition)
        : Optional.empty();
  }
}

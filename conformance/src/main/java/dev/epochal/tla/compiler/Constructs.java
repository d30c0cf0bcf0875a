package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.Bindings.eagerly;
import static dev.epochal.tla.compiler.Builtins.call;
import static dev.epochal.tla.compiler.Builtins.not;
import static dev.epochal.tla.compiler.Builtins.number;
import static dev.epochal.tla.compiler.Builtins.undefined;

import dev.epochal.tla.compiler.Expr.Call;
import dev.epochal.tla.compiler.Expr.If;
import dev.epochal.tla.compiler.Expr.Literal;
import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Loop.Goal;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.compiler.Names.Operator;
import dev.epochal.tla.values.FiniteSet;
import dev.epochal.tla.values.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.StringNode;

/** Translates the constructs that are not plain operators, such as quantifiers, CASE and EXCEPT. */
record Constructs(Translator translator) {
  /** A recursive function inside its own definition, where it may only be applied to a key. */
  private record Itself(Routine valueAt) implements Operator {
    @Override
    public Expr apply(List<Operator> none) {
      return undefined("a function that needs all of itself");
    }
  }

  /** Translates the node if it is such a construct, and otherwise returns nothing. */
  Optional<Expr> translate(OpApplNode node, Names names) {
    List<SemanticNode> operands = List.of(node.getArgs());
    Function<Names, Expr> body = inner -> translator.expression(operands.get(0), inner);
    Function<Goal, Expr> loop = goal -> new Binders(translator, node, names).loop(goal, body);
    return Optional.ofNullable(
        switch (node.getOperator().getName().toString()) {
          case "$BoundedExists" -> call("\\geq", loop.apply(Goal.FIND), number(0));
          case "$BoundedForall" -> new Binders(translator, node, names).forAll(body);
          case "$SetOfAll" -> call("$SetEnumerate", loop.apply(Goal.COLLECT));
          case "$BoundedChoose" -> overDomain("memberAt", Goal.FIND, node, names, body);
          case "$SubsetOf" -> overDomain("filter", Goal.COLLECT, node, names, body);
          case "$FcnConstructor", "$NonRecursiveFcnSpec" ->
              overDomain("function", Goal.COLLECT, node, names, body);
          case "$RecursiveFcnSpec" -> recursiveFunction(node, names);
          case "$FcnApply" -> application(operands.get(0), operands.get(1), names);
          case "$RcdConstructor" -> record(operands, names);
          case "$SetOfRcds" -> call("records", record(operands, names));
          case "$Case" -> cases(operands, names, arm -> translator.expression(arm, names));
          case "$Except" ->
              updates(call("copy", body.apply(names)), operands.subList(1, operands.size()), names);
          case "'" -> body.apply(Names.of(names.primed()));
          case "UNCHANGED" -> unchanged(operands.get(0), names);
          case "$AngleAct" ->
              Builtins.all(List.of(not(unchanged(operands.get(1), names)), body.apply(names)));
          default -> null;
        });
  }

  /** Translates a call of an operator that is built in, or that comes from a standard module. */
  Expr standard(String name, List<Operator> arguments) {
    if (name.equals("SelectSeq")) {
      Variable item = new Variable(Value.class);
      Expr test = arguments.get(1).apply(List.of(Operator.of(item)));
      return eagerly(
          arguments.get(0).value(),
          items -> call("select", items, new Loop(Goal.COLLECT, item, call("items", items), test)));
    }
    // SortSeq is the only other standard operator that takes an operator, and it is left to the
    // interpreter.
    return name.equals("SortSeq")
        ? undefined(name)
        : Builtins.apply(name, arguments.stream().map(Operator::value).toList());
  }

  /** Translates a CASE. As in TLC, the first arm whose condition holds is taken. */
  Expr cases(List<SemanticNode> arms, Names names, Function<SemanticNode, Expr> result) {
    Expr rest = undefined("a CASE with no true arm");
    for (int i = arms.size() - 1; i >= 0; i--) {
      SemanticNode[] arm = operandsOf(arms.get(i));
      Expr value = result.apply(arm[1]);
      rest = arm[0] == null ? value : new If(translator.expression(arm[0], names), value, rest);
    }
    return rest;
  }

  /**
   * Calls a built-in method with two arguments: the set that the node's variables range over, and
   * the result of a loop over that set.
   */
  private Expr overDomain(
      String method, Goal goal, OpApplNode node, Names names, Function<Names, Expr> body) {
    Binders binders = new Binders(translator, node, names);
    return eagerly(
        binders.domain(),
        domain -> call(method, domain, binders.loop(goal, call("members", domain), body)));
  }

  private Expr recursiveFunction(OpApplNode node, Names names) {
    Binders binders = new Binders(translator, node, names);
    Variable key = new Variable(Value.class);
    Routine valueAt = new Routine("valueAt", List.of(key), true);
    Operator itself = new Itself(valueAt);
    return eagerly(
        binders.domain(),
        domain -> {
          Expr value =
              binders.bind(
                  key,
                  inner ->
                      translator.expression(
                          node.getArgs()[0], inner.with(node.getUnbdedQuantSymbols()[0], itself)));
          valueAt.define(
              new If(call("\\in", key, domain), value, undefined("a key outside the domain")));
          Variable each = new Variable(Value.class);
          Expr values = new Call(valueAt, List.of(each));
          return call(
              "function", domain, new Loop(Goal.COLLECT, each, call("members", domain), values));
        });
  }

  private Expr application(SemanticNode function, SemanticNode argument, Names names) {
    Expr key = translator.expression(argument, names);
    return function instanceof OpApplNode name
            && names.get(name.getOperator()) instanceof Itself itself
        ? new Call(itself.valueAt(), List.of(key))
        : Builtins.get(translator.expression(function, names), key);
  }

  private Expr record(List<SemanticNode> pairs, Names names) {
    Map<String, Expr> fields = new HashMap<>();
    for (SemanticNode pair : pairs) {
      String name = ((StringNode) operandsOf(pair)[0]).getRep().toString();
      fields.put(name, translator.expression(operandsOf(pair)[1], names));
    }
    FiniteSet domain = FiniteSet.ofFields(fields.keySet());
    Stream<Expr> values = domain.elements().stream().map(name -> fields.get(name.asString()));
    return fields.size() < pairs.size()
        ? undefined("a field that is given twice")
        : call("record", Stream.concat(Stream.of(new Literal(domain)), values).toList());
  }

  /** Translates an EXCEPT, whose updates are all made on one copy of the function, in order. */
  private Expr updates(Expr copy, List<SemanticNode> updates, Names names) {
    Expr updated = copy;
    for (SemanticNode update : updates) {
      SemanticNode[] pathAndValue = operandsOf(update);
      updated = update(updated, List.of(operandsOf(pathAndValue[0])), pathAndValue[1], names);
    }
    return updated;
  }

  private Expr update(Expr copy, List<SemanticNode> path, SemanticNode value, Names names) {
    List<SemanticNode> deeper = path.subList(1, path.size());
    Function<Expr, Expr> replacing =
        old ->
            deeper.isEmpty()
                ? translator.expression(value, names.withAt(old))
                : update(call("copy", old), deeper, value, names);
    return eagerly(
        copy,
        function ->
            eagerly(
                translator.expression(path.get(0), names),
                key ->
                    eagerly(
                        Builtins.get(function, key),
                        old -> Builtins.put(function, key, replacing.apply(old)))));
  }

  private Expr unchanged(SemanticNode node, Names names) {
    return call(
        "=",
        translator.expression(node, names),
        translator.expression(node, Names.of(names.primed())));
  }

  private static SemanticNode[] operandsOf(SemanticNode node) {
    return ((OpApplNode) node).getArgs();
  }
}

package dev.epochal.tla.compiler;

import static dev.epochal.tla.compiler.Bindings.eagerly;
import static dev.epochal.tla.compiler.Builtins.call;
import static dev.epochal.tla.compiler.Builtins.number;

import dev.epochal.tla.compiler.Expr.Loop;
import dev.epochal.tla.compiler.Expr.Loop.Goal;
import dev.epochal.tla.compiler.Expr.Variable;
import dev.epochal.tla.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.semantic.SymbolNode;

/**
 * The variables that a quantifier or a constructor binds, as in {@code x, y \in S, <<a, b>> \in T}.
 * Several variables are compiled as a single one that ranges over tuples.
 */
final class Binders {
  /** One variable, or a tuple of variables, with the set that it ranges over. */
  private record Pattern(List<SymbolNode> symbols, boolean isTuple, SemanticNode set) {}

  private final Translator translator;
  private final Names names;
  private final List<Pattern> patterns = new ArrayList<>();

  Binders(Translator translator, OpApplNode node, Names names) {
    this.translator = translator;
    this.names = names;
    for (int i = 0; i < node.getBdedQuantBounds().length; i++) {
      List<SymbolNode> symbols = List.of(node.getBdedQuantSymbolLists()[i]);
      SemanticNode set = node.getBdedQuantBounds()[i];
      if (node.isBdedQuantATuple()[i]) {
        patterns.add(new Pattern(symbols, true, set));
      } else {
        symbols.forEach(symbol -> patterns.add(new Pattern(List.of(symbol), false, set)));
      }
    }
  }

  /** Returns the set that the variable ranges over, or the product if there are several. */
  Expr domain() {
    return patterns.size() == 1 ? sets().get(0) : call("$CartesianProd", sets());
  }

  Expr forAll(Function<Names, Expr> body) {
    return call("<", loop(Goal.FIND, body.andThen(Builtins::not)), number(0));
  }

  Expr loop(Goal goal, Function<Names, Expr> body) {
    return loop(goal, call(patterns.size() == 1 ? "members" : "combinations", sets()), body);
  }

  Expr loop(Goal goal, Expr elements, Function<Names, Expr> body) {
    Variable element = new Variable(Value.class);
    return new Loop(goal, element, elements, bind(element, body));
  }

  /** Translates a body, with the variables bound to the parts of one member of the domain. */
  Expr bind(Variable member, Function<Names, Expr> body) {
    return patterns.size() == 1
        ? match(patterns.get(0), member, names, body)
        : matchItems(patterns, 0, member, names, body);
  }

  private static Expr match(Pattern pattern, Expr value, Names names, Function<Names, Expr> body) {
    if (!pattern.isTuple()) {
      return body.apply(names.with(pattern.symbols().get(0), value));
    }
    List<Pattern> items =
        pattern.symbols().stream()
            .map(symbol -> new Pattern(List.of(symbol), false, pattern.set()))
            .toList();
    return matchItems(items, 0, value, names, body);
  }

  private static Expr matchItems(
      List<Pattern> items, int from, Expr tuple, Names names, Function<Names, Expr> body) {
    if (from == items.size()) {
      return body.apply(names);
    }
    return eagerly(
        call("item", tuple, number(from), number(items.size())),
        item ->
            match(
                items.get(from),
                item,
                names,
                inner -> matchItems(items, from + 1, tuple, inner, body)));
  }

  private List<Expr> sets() {
    return patterns.stream().map(pattern -> translator.expression(pattern.set(), names)).toList();
  }
}

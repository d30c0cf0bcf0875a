package dev.epochal.tla.compiler;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import tla2sany.semantic.SymbolNode;

/**
 * The names that are in scope at one place in a definition.
 *
 * @param primed the variables that an action has assigned so far
 * @param at the old value that the sign @ stands for in an EXCEPT
 */
record Names(PMap<SymbolNode, Operator> meanings, PMap<SymbolNode, Expr> primed, Expr at) {
  static final Names NONE =
      new Names(HashTreePMap.empty(), HashTreePMap.empty(), Builtins.undefined("@"));

  /** Translates a call of a name. A plain value is an operator with no arguments. */
  interface Operator {
    Expr apply(List<Operator> arguments);

    default Expr value() {
      return apply(List.of());
    }

    static Operator of(Expr value) {
      return none -> value;
    }
  }

  /** Returns a scope that has only these symbols. */
  static Names of(Map<SymbolNode, ? extends Expr> values) {
    Names names = NONE;
    for (Map.Entry<SymbolNode, ? extends Expr> each : values.entrySet()) {
      names = names.with(each.getKey(), each.getValue());
    }
    return names;
  }

  @Nullable Operator get(SymbolNode symbol) {
    return meanings.get(symbol);
  }

  Names with(SymbolNode symbol, Expr value) {
    return with(symbol, Operator.of(value));
  }

  Names with(SymbolNode symbol, Operator operator) {
    return new Names(meanings.plus(symbol, operator), primed, at);
  }

  Names withPrimed(PMap<SymbolNode, Expr> assigned) {
    return new Names(meanings, assigned, at);
  }

  Names withAt(Expr old) {
    return new Names(meanings, primed, old);
  }
}

package dev.epochal.tla.tlc;

import static java.util.Objects.requireNonNull;

import dev.epochal.tla.compiler.Compiler;
import dev.epochal.tla.tlc.CompiledState.Successor;
import dev.epochal.tla.tlc.CrossCheck.Subject;
import dev.epochal.tla.values.Conversion;
import dev.epochal.tla.values.Fcn;
import dev.epochal.tla.values.Sequences;
import dev.epochal.tla.values.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import tla2sany.semantic.LevelConstants;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tlc2.tool.Action;
import tlc2.tool.StateVec;
import tlc2.tool.TLCState;
import tlc2.tool.impl.Tool;
import tlc2.util.Context;
import tlc2.value.impl.SetEnumValue;
import util.UniqueString;

/**
 * Makes TLC call compiled code for a state's successors, for its view, and for the conditions in
 * liveness properties. TLC still runs the search, keeps the fingerprints and checks liveness.
 */
final class CompiledModel {
  /** The operators that TLC takes apart in a temporal formula, down to its conditions. */
  private static final List<String> CONNECTIVES =
      List.of("[]", "<>", "~>", "=>", "\\land", "\\lor", "\\lnot", "$ConjList", "$DisjList");

  private final LoadedModel loaded;
  private final Tool tool;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Function<CompiledState, Value> view;

  CompiledModel(LoadedModel loaded) {
    this.loaded = loaded;
    tool = loaded.tool;
    Stream.of(TLCState.vars).forEach(each -> positions.put("" + each.getName(), positions.size()));
    SemanticNode given = tool.getViewSpec();
    view = given == null ? state -> Sequences.tuple(state.values()) : compiledView(given);
  }

  /**
   * Switches TLC to compiled code. The change to this model is permanent, and the change to TLC's
   * static empty state lasts until the next model is loaded.
   */
  void install() {
    TLCState.Empty = new CompiledState(this, new Value[positions.size()]);
    TreeEditor.setField(tool, "actions", new Action[] {compiled(tool.getNextStateSpec())});
    Stream.concat(Stream.of(tool.getTemporals()), Stream.of(tool.getImpliedTemporals()))
        .forEach(formula -> compileConditionsOf(formula.pred));
  }

  int positionOf(String variable) {
    return requireNonNull(positions.get(variable), variable);
  }

  Value viewOf(CompiledState state) {
    return view.apply(state);
  }

  private Function<CompiledState, Value> compiledView(SemanticNode given) {
    Subject code =
        loaded.crossCheck
        .new Subject("the view", loaded.compiler.stateFunction(given), Value::equals);
    return state ->
        code.evaluate(
            state.values(), () -> Conversion.fromTlc(tool.eval(given, Context.Empty, state)));
  }

  /**
   * Builds the action {@code x' \in Successors}. Any variable will do for x, since assigning a
   * {@link Successor} sets them all.
   */
  private Action compiled(Action action) {
    SemanticNode place = action.pred;
    OpApplNode variable = TreeEditor.application(TLCState.vars[0], place);
    OpApplNode primed = TreeEditor.application(builtIn("'"), place, variable);
    OpApplNode successors =
        TreeEditor.application(successorsBy(action).asSymbol(tool), place, variable);
    return new Action(
        TreeEditor.application(builtIn("\\in"), place, primed, successors),
        Context.Empty,
        action.getOpDef());
  }

  private static OpDefNode builtIn(String name) {
    return new OpDefNode(UniqueString.uniqueStringOf(name));
  }

  /** Compiles the largest parts of a temporal formula that are about one state or one step. */
  private void compileConditionsOf(SemanticNode formula) {
    if (!(formula instanceof OpApplNode node) || node.getLevel() == LevelConstants.ConstantLevel) {
      return;
    }
    if (node.getLevel() < LevelConstants.TemporalLevel) {
      loaded.tree.wrap(node, condition(loaded.compiler.stepFunction(node)));
    } else if (CONNECTIVES.contains(node.getOperator().getName().toString())) {
      Stream.of(node.getArgs()).forEach(this::compileConditionsOf);
    }
  }

  private JavaOperator condition(Compiler.Code compiled) {
    Subject code =
        loaded.crossCheck.new Subject("a condition of liveness", compiled, Value::equals);
    return JavaOperator.of(
        at -> {
          Value[] step = ArrayUtils.addAll(valuesOf(at.state()), valuesOf(at.next()));
          return Conversion.toTlc(code.evaluate(step, () -> Conversion.fromTlc(at.operand())));
        });
  }

  private JavaOperator successorsBy(Action action) {
    Compiler.Code compiled = loaded.compiler.successors(action.pred);
    Subject code =
        loaded.crossCheck.new Subject("the steps from a state", compiled, CompiledModel::areOneSet);
    return JavaOperator.of(
        at -> {
          Value all = code.evaluate(valuesOf(at.state()), () -> interpreted(action, at));
          Value[] tuples = Sequences.items((Fcn) all);
          Successor[] successors = new Successor[tuples.length];
          Arrays.setAll(successors, i -> new Successor(Sequences.items((Fcn) tuples[i])));
          return new SetEnumValue(successors, true);
        });
  }

  /** The interpreter yields a successor twice if two disjuncts of a condition both hold. */
  private static boolean areOneSet(Value some, Value others) {
    return new HashSet<>(some.elements()).equals(new HashSet<>(others.elements()));
  }

  /**
   * Has the interpreter compute the successors. It must use the tool that TLC passed in, because
   * after an error TLC asks again with one that records the call stack.
   */
  private static Value interpreted(Action action, JavaOperator.Application at) {
    StateVec next = at.tool().getNextStates(action, at.state());
    Value[] states = new Value[next.size()];
    Arrays.setAll(states, i -> Sequences.tuple(valuesOf(next.elementAt(i))));
    return Sequences.tuple(states);
  }

  private static Value[] valuesOf(TLCState state) {
    return ((CompiledState) state).values();
  }
}

package dev.epochal.model.tlc.internal;

import static java.util.Objects.requireNonNull;

import dev.epochal.model.tlc.Branch;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;
import tla2sany.semantic.ExprNode;
import tla2sany.semantic.ExprOrOpArgNode;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpArgNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tla2sany.st.Location;
import tlc2.tool.TLCState;
import tlc2.tool.coverage.CostModel;
import tlc2.tool.impl.Tool;
import tlc2.util.Context;
import tlc2.value.impl.BoolValue;
import tlc2.value.impl.FcnLambdaValue;
import tlc2.value.impl.OpRcdValue;
import tlc2.value.impl.Value;
import util.UniqueString;

/** Edits a loaded model's tree, so that the values of some expressions pass through Java. */
final class Interposer {
  private final Tool tool;
  private final Set<SemanticNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<OpApplNode> applications = new ArrayList<>();

  Interposer(Tool tool) {
    this.tool = tool;
    Stream.of(tool.getRootModule().getOpDefs()).forEach(this::collect);
  }

  /**
   * This TLC can forget an EXCEPT on a function that it has left unevaluated (tlaplus issues 1145
   * and 1302), so none is left that way.
   */
  void makeFunctionsExplicit() {
    applications.stream()
        .filter(node -> is(node, "$FcnConstructor", "$NonRecursiveFcnSpec", "$RecursiveFcnSpec"))
        .toList()
        .forEach(node -> interpose(node, Interposer::explicit));
  }

  /**
   * Gives both outcomes of each condition in these modules, and tells of each one that comes about.
   */
  Set<String> watchConditions(Set<String> modules, Consumer<String> listener) {
    Set<String> branches = new TreeSet<>();
    for (OpApplNode condition :
        applications.stream()
            .filter(node -> modules.contains(node.getLocation().source()))
            .flatMap(Interposer::conditions)
            .distinct()
            .toList()) {
      Location at = condition.getLocation();
      String ifTrue = new Branch(at.source(), Syntax.extent(at), true).toString();
      String ifFalse = new Branch(at.source(), Syntax.extent(at), false).toString();
      branches.addAll(List.of(ifTrue, ifFalse));
      interpose(
          condition,
          value -> {
            listener.accept(value instanceof BoolValue truth && truth.val ? ifTrue : ifFalse);
            return value;
          });
    }
    return branches;
  }

  private static Stream<OpApplNode> conditions(OpApplNode node) {
    Stream<ExprOrOpArgNode> operands = Stream.of(node.getArgs());
    Stream<ExprOrOpArgNode> conditions =
        is(node, "$IfThenElse")
            ? operands.limit(1)
            : is(node, "Guard")
                ? operands.skip(1).limit(1)
                : is(node, "$Case")
                    ? operands.map(arm -> ((OpApplNode) arm).getArgs()[0])
                    : is(node, "$ConjList", "$DisjList", "\\land", "\\lor", "=>")
                        ? operands
                        : Stream.empty();
    return conditions
        .filter(OpApplNode.class::isInstance)
        .map(OpApplNode.class::cast)
        .filter(condition -> !is(condition, "TRUE", "FALSE"));
  }

  private static Value explicit(Value value) {
    try {
      return value instanceof FcnLambdaValue ? requireNonNull(value.toFcnRcd()) : value;
    } catch (RuntimeException undefinedSomewhere) {
      // Then the conversions that have the fault fail on it as well, and loudly.
      return value;
    }
  }

  private static boolean is(OpApplNode node, String... operators) {
    return List.of(operators).contains(node.getOperator().getName().toString());
  }

  private void collect(@Nullable SemanticNode node) {
    if (node == null || !seen.add(node)) {
      return;
    }
    if (node instanceof OpApplNode application) {
      applications.add(application);
      collect(application.getOperator());
    } else if (node instanceof OpArgNode argument) {
      collect(argument.getOp());
    }
    Stream.of(ArrayUtils.nullToEmpty(node.getChildren(), SemanticNode[].class))
        .forEach(this::collect);
  }

  /**
   * Whatever holds the node keeps it, so the node itself becomes the application to its old self.
   */
  private void interpose(OpApplNode node, UnaryOperator<Value> change) {
    OpDefNode operator = new OpDefNode(UniqueString.uniqueStringOf("$Interposed"));
    operator.setToolObject(tool.getId(), new Through(change));
    try {
      OpApplNode old = new OpApplNode(node.getOperator());
      for (Field field : FieldUtils.getAllFieldsList(OpApplNode.class)) {
        if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
          FieldUtils.writeField(field, old, FieldUtils.readField(field, node, true), true);
        }
      }
      FieldUtils.writeField(node, "operator", operator, true);
      FieldUtils.writeField(node, "operands", new ExprOrOpArgNode[] {old}, true);
      FieldUtils.writeField(node, "ranges", new ExprNode[0], true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("TLC's tree cannot be edited", e);
    }
  }

  @SuppressWarnings("serial")
  private static final class Through extends OpRcdValue {
    private final UnaryOperator<Value> change;

    Through(UnaryOperator<Value> change) {
      this.change = change;
    }

    @Override
    public Value eval(
        Tool tool,
        ExprOrOpArgNode[] args,
        Context c,
        TLCState s0,
        TLCState s1,
        int control,
        CostModel cm) {
      return change.apply(tool.eval(args[0], c, s0, s1, control, cm));
    }
  }
}

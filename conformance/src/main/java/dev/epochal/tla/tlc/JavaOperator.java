package dev.epochal.tla.tlc;

import java.util.function.Function;
import tla2sany.semantic.ExprOrOpArgNode;
import tla2sany.semantic.OpDefNode;
import tla2sany.semantic.SemanticNode;
import tlc2.tool.TLCState;
import tlc2.tool.coverage.CostModel;
import tlc2.tool.impl.Tool;
import tlc2.util.Context;
import tlc2.value.impl.OpRcdValue;
import tlc2.value.impl.Value;
import util.UniqueString;

/** An operator that TLC's interpreter evaluates by calling Java. */
@SuppressWarnings("serial")
abstract class JavaOperator extends OpRcdValue {
  /** The interpreter's context at the place where it applies the operator. */
  @SuppressWarnings("ArrayRecordComponent") // TLC takes the array back.
  record Application(
      Tool tool,
      ExprOrOpArgNode[] operands,
      Context context,
      TLCState state,
      TLCState next,
      int control) {
    /** Has the interpreter evaluate the first operand. */
    Value operand() {
      return interpret(operands[0], context);
    }

    Value interpret(SemanticNode expression, Context names) {
      return tool.eval(expression, names, state, next, control, CostModel.DO_NOT_RECORD);
    }
  }

  abstract Value evaluate(Application at);

  static JavaOperator of(Function<Application, Value> body) {
    return new JavaOperator() {
      @Override
      Value evaluate(Application at) {
        return body.apply(at);
      }
    };
  }

  @Override
  public final Value eval(
      Tool tool,
      ExprOrOpArgNode[] args,
      Context c,
      TLCState s0,
      TLCState s1,
      int control,
      CostModel cm) {
    return evaluate(new Application(tool, args, c, s0, s1, control));
  }

  /** Returns a symbol that stands for this operator in the syntax tree. */
  final OpDefNode asSymbol(Tool tool) {
    OpDefNode symbol = new OpDefNode(UniqueString.uniqueStringOf("$JavaOperator"));
    symbol.setToolObject(tool.getId(), this);
    return symbol;
  }
}

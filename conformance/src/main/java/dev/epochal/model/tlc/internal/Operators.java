package dev.epochal.model.tlc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epochal.model.tlc.Evaluator;
import dev.epochal.model.tlc.Model;
import dev.epochal.model.tlc.TlaValue;
import dev.epochal.model.tlc.TlcFailure;
import dev.epochal.support.Digest;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import tla2sany.semantic.ExprOrOpArgNode;
import tla2sany.semantic.LevelConstants;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpDefNode;
import tlc2.tool.EvalControl;
import tlc2.tool.TLCState;
import tlc2.tool.coverage.CostModel;
import tlc2.tool.impl.CallStackTool;
import tlc2.tool.impl.FastTool;
import tlc2.tool.impl.Tool;
import tlc2.util.Context;
import tlc2.util.FP64;
import tlc2.value.impl.IntValue;
import tlc2.value.impl.OpRcdValue;
import tlc2.value.impl.TupleValue;
import tlc2.value.impl.Value;

/** A loaded model's operators: called from Java, remembered, and watched for use. */
final class Operators implements Evaluator {
  /** So many values and results take about a third of the heap. */
  static final long A_THIRD_OF_THE_HEAP = Runtime.getRuntime().maxMemory() / 800;

  final Values known = new Values();
  final FastTool tool;
  private final Set<String> substitutesUsed = new HashSet<>();
  private final Set<String> branches;
  private final long capacity;
  private final Lock statics;
  private final ByteArrayOutputStream said;
  private final Map<String, OpDefNode> definitions = new HashMap<>();
  private final Map<Long, Value> results = new HashMap<>();
  private volatile @Nullable String inProgress;

  /** It remembers that many values and results, and then forgets them all. */
  Operators(Model model, ByteArrayOutputStream said, long capacity, Lock statics) {
    this.statics = statics;
    this.capacity = capacity;
    this.said = said;
    FP64.Init(0);
    try {
      tool =
          new FastTool(
              model.folder().toString(), Model.ROOT, Model.ROOT, new Folder(model.folder()));
    } catch (RuntimeException e) {
      throw failure(e.toString());
    }
    Set<String> proposals = new HashSet<>();
    for (OpDefNode definition : tool.getRootModule().getOpDefs()) {
      String name = definition.getName().toString();
      definitions.put(name, definition);
      if (definition.getArity() > 0
          && definition.getToolObject(tool.getId()) instanceof OpDefNode substitute) {
        definition.setToolObject(tool.getId(), new Watched(name, substitute));
        // The substitute wraps a module's definition, which that module's others call directly.
        if (substitute.getBody() instanceof OpApplNode call
            && call.getOperator() instanceof OpDefNode wrapped) {
          wrapped.getSource().setToolObject(tool.getId(), new Watched(name, wrapped.getSource()));
          proposals.add(wrapped.getSource().getLocation().source());
        }
      } else if (name.equals(Model.KEY) && !model.memoized().isEmpty()) {
        definition.setToolObject(tool.getId(), new Hashed());
      } else if (model.memoized().contains(name)) {
        Validate.validState(
            definition.getLevel() == LevelConstants.ConstantLevel, "%s reads a variable", name);
        definition.setToolObject(tool.getId(), new Remembered(definition));
      }
    }
    Interposer tree = new Interposer(tool);
    branches = tree.watchConditions(proposals, substitutesUsed::add);
    tree.makeFunctionsExplicit();
  }

  @Override
  public Set<String> branches() {
    return branches;
  }

  @Override
  public TlaValue call(String operator, Object... arguments) {
    OpDefNode definition = definitions.get(operator);
    if (definition == null) {
      throw new TlcFailure("the spec has no operator " + operator, "");
    }
    Value[] given = Wrapped.unwrapAll(Arrays.asList(arguments));
    statics.lock();
    try {
      return new Wrapped(
          definition.getToolObject(tool.getId()) instanceof Remembered remembered
              ? remembered.of(tool, given)
              : apply(tool, definition, given),
          known);
    } catch (RuntimeException | StackOverflowError e) {
      throw failure(e + "\n" + callStack(definition, given));
    } finally {
      statics.unlock();
    }
  }

  @Override
  public Set<String> substitutesUsed() {
    return substitutesUsed;
  }

  @Override
  public Optional<String> substituteInProgress() {
    return Optional.ofNullable(inProgress);
  }

  /** TLC's last words, as a failure. */
  TlcFailure failure(String more) {
    String all = said.toString(UTF_8);
    String errors = (all.contains("Error: ") ? all.substring(all.indexOf("Error: ")) : "") + more;
    String cause =
        errors.split("Error: The behavior|Error: The error occurred|\\n0\\. Line", -1)[0];
    cause =
        cause.replaceAll("(?s).*The exception was a \\S+\\s*:?|^Error: |^[\\w.$]+Exception: ", "");
    return new TlcFailure(StringUtils.abbreviate(StringUtils.normalizeSpace(cause), 500), errors);
  }

  /** Evaluates again, slowly, to learn where it failed. */
  private String callStack(OpDefNode definition, Value[] arguments) {
    CallStackTool tracing = new CallStackTool(tool);
    try {
      apply(tracing, definition, arguments);
      return "";
    } catch (RuntimeException | StackOverflowError e) {
      return tracing.toString();
    }
  }

  private static Value apply(Tool tool, OpDefNode definition, Value[] arguments) {
    Context context = Context.Empty;
    for (int i = 0; i < arguments.length; i++) {
      context = context.cons(definition.getParams()[i], arguments[i]);
    }
    // With no next state at all, TLC would evaluate a LET again at each use.
    return tool.eval(
        definition.getBody(),
        context,
        TLCState.Empty,
        TLCState.Empty,
        EvalControl.Clear,
        CostModel.DO_NOT_RECORD);
  }

  /** Stands in for a pure operator, and evaluates it once for each list of arguments. */
  @SuppressWarnings("serial")
  private final class Remembered extends OpRcdValue {
    private final OpDefNode definition;

    Remembered(OpDefNode definition) {
      this.definition = definition;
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
      Value[] arguments = new Value[args.length];
      for (int i = 0; i < args.length; i++) {
        arguments[i] = tool.eval(args[i], c, s0, s1, control, cm);
      }
      return of(tool, arguments);
    }

    Value of(Tool tool, Value[] arguments) {
      long key = definition.getUid();
      for (Value argument : arguments) {
        key = Digest.mix(key, known.digest(argument));
      }
      Value result = results.get(key);
      if (result == null) {
        if (results.size() + (long) known.size() > capacity) {
          results.clear();
          known.clear();
        }
        result = known.keep(Operators.apply(tool, definition, arguments));
        results.put(key, result);
      }
      return result;
    }
  }

  /** Stands in for the identity around a view: TLC would hash every field's name, every time. */
  @SuppressWarnings("serial")
  private final class Hashed extends OpRcdValue {
    @Override
    public Value eval(
        Tool tool,
        ExprOrOpArgNode[] args,
        Context c,
        TLCState s0,
        TLCState s1,
        int control,
        CostModel cm) {
      long digest = known.digest(tool.eval(args[0], c, s0, s1, control, cm));
      return new TupleValue(IntValue.gen((int) (digest >> 32)), IntValue.gen((int) digest));
    }
  }

  /** Stands in for a substituted operator, and notes that something evaluated it. */
  @SuppressWarnings("serial")
  private final class Watched extends OpRcdValue {
    private final String name;
    private final OpDefNode substitute;

    Watched(String name, OpDefNode substitute) {
      this.name = name;
      this.substitute = substitute;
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
      substitutesUsed.add(name);
      String outer = inProgress;
      inProgress = name;
      Context context = tool.getOpContext(substitute, args, c, true, cm, tool.getId());
      Value result = tool.eval(substitute.getBody(), context, s0, s1, control, cm);
      inProgress = outer;
      return result;
    }
  }
}

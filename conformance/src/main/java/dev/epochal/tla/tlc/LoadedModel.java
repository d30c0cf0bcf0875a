package dev.epochal.tla.tlc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tlc2.tool.coverage.CostModel.DO_NOT_RECORD;

import dev.epochal.tla.Evaluator;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlaValue;
import dev.epochal.tla.TlcFailure;
import dev.epochal.tla.compiler.Compiler;
import dev.epochal.tla.compiler.Environment;
import dev.epochal.tla.compiler.Hook;
import dev.epochal.tla.values.Conversion;
import dev.epochal.tla.values.Str;
import dev.epochal.tla.values.Value;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import tla2sany.semantic.OpApplNode;
import tla2sany.semantic.OpDefNode;
import tlc2.tool.EvalControl;
import tlc2.tool.TLCState;
import tlc2.tool.impl.CallStackTool;
import tlc2.tool.impl.FastTool;
import tlc2.tool.impl.Tool;
import tlc2.util.Context;
import tlc2.util.FP64;

/** Calls the operators of a loaded model, and records the substitutes and branches they use. */
final class LoadedModel implements Evaluator {
  final FastTool tool;
  final TreeEditor tree;
  final Compiler compiler;
  final CrossCheck crossCheck;

  private final boolean interpreted;
  private final Environment environment;
  private final Set<String> branches;
  private final ByteArrayOutputStream output;
  private final Map<String, OpDefNode> definitions = new HashMap<>();
  private final Map<String, CrossCheck.Subject> compiled = new HashMap<>();

  /** Loads a model, with room for {@code capacity} values and results in its cache. */
  LoadedModel(Model model, ByteArrayOutputStream output, long capacity) {
    this.output = output;
    interpreted = model.interpreted();
    environment = new Environment(capacity);
    crossCheck = new CrossCheck(environment);
    FP64.Init(0);
    FolderResolver folder = new FolderResolver(model.folder());
    try {
      tool = new FastTool(folder.getFullPath(), Model.ROOT, Model.ROOT, folder);
    } catch (RuntimeException e) {
      throw failure(e.toString());
    }
    Set<String> proposals = new HashSet<>();
    Set<OpDefNode> memoized = new HashSet<>();
    for (OpDefNode definition : tool.getRootModule().getOpDefs()) {
      String name = definition.getName().toString();
      definitions.put(name, definition);
      if (definition.getArity() > 0
          && definition.getToolObject(tool.getId()) instanceof OpDefNode substitute) {
        definition.setToolObject(tool.getId(), new Watched(name, substitute));
        // The substitute only wraps a proposal's definition. The proposal's other definitions call
        // that one directly, so it must be watched too.
        if (substitute.getBody() instanceof OpApplNode call
            && call.getOperator() instanceof OpDefNode wrapped) {
          wrapped.getSource().setToolObject(tool.getId(), new Watched(name, wrapped.getSource()));
          proposals.add(wrapped.getSource().getLocation().source());
        }
      } else if (model.memoized().contains(name)) {
        memoized.add(definition);
      }
    }
    tree = new TreeEditor(tool);
    branches = tree.watchConditions(proposals, environment);
    tree.makeFunctionsExplicit();
    compiler = new Compiler(tool, List.of(TLCState.vars), memoized, environment);
  }

  @Override
  public Set<String> branches() {
    return branches;
  }

  @Override
  public <T> T confirming(Supplier<T> work) {
    return crossCheck.confirming(work);
  }

  @Override
  public Set<String> substitutesUsed() {
    return environment.covered();
  }

  @Override
  public Optional<String> substituteInProgress() {
    return environment.inProgress();
  }

  @Override
  public TlaValue call(String operator, Object... arguments) {
    OpDefNode definition = definitions.get(operator);
    if (definition == null) {
      throw new TlcFailure("the spec has no operator " + operator, "");
    }
    Value[] given = Conversion.allFromJava(Arrays.asList(arguments));
    environment.leaveAll();
    Adapter.STATICS.readLock().lock();
    try {
      if (interpreted) {
        return interpretOrFail(definition, given);
      }
      return compiled
          .computeIfAbsent(
              operator,
              name -> crossCheck.new Subject(name, compiler.operator(definition), Value::equals))
          .evaluate(given, () -> interpretOrFail(definition, given));
    } finally {
      Adapter.STATICS.readLock().unlock();
    }
  }

  private Value interpretOrFail(OpDefNode definition, Value[] arguments) {
    try {
      return interpret(tool, definition, arguments);
    } catch (RuntimeException | StackOverflowError e) {
      throw failure(e + "\n" + callStack(definition, arguments));
    }
  }

  /** Makes a failure from the errors that TLC has printed, followed by {@code more}. */
  TlcFailure failure(String more) {
    String all = output.toString(UTF_8);
    String errors = (all.contains("Error: ") ? all.substring(all.indexOf("Error: ")) : "") + more;
    String cause =
        errors.split("Error: The behavior|Error: The error occurred|\\n0\\. Line", -1)[0];
    cause =
        cause.replaceAll("(?s).*The exception was a \\S+\\s*:?|^Error: |^[\\w.$]+Exception: ", "");
    return new TlcFailure(StringUtils.abbreviate(StringUtils.normalizeSpace(cause), 500), errors);
  }

  /** Repeats a failed evaluation with a slower tool, in order to get the TLA+ call stack. */
  private String callStack(OpDefNode definition, Value[] arguments) {
    CallStackTool tracing = new CallStackTool(tool);
    try {
      interpret(tracing, definition, arguments);
      return "";
    } catch (RuntimeException | StackOverflowError e) {
      return tracing.toString();
    }
  }

  private static Value interpret(Tool tool, OpDefNode definition, Value[] arguments) {
    Context context = Context.Empty;
    for (int i = 0; i < arguments.length; i++) {
      context = context.cons(definition.getParams()[i], Conversion.toTlc(arguments[i]));
    }
    // With null for the next state, TLC would evaluate a LET definition again at each use.
    TLCState none = TLCState.Empty;
    return Conversion.fromTlc(
        tool.eval(definition.getBody(), context, none, none, EvalControl.Clear, DO_NOT_RECORD));
  }

  /** Applies a substitute, and records that it was used. */
  @SuppressWarnings("serial")
  private final class Watched extends JavaOperator implements Hook.Substitute {
    private final String name;
    private final OpDefNode substitute;

    Watched(String name, OpDefNode substitute) {
      this.name = name;
      this.substitute = substitute;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public OpDefNode definition() {
      return substitute;
    }

    @Override
    tlc2.value.impl.Value evaluate(Application at) {
      Str outer = environment.enter(Str.of(name));
      Context names = at.tool().getOpContext(substitute, at.operands(), at.context(), true);
      tlc2.value.impl.Value result = at.interpret(substitute.getBody(), names);
      environment.leave(outer);
      return result;
    }
  }
}

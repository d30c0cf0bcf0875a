package dev.epochal.slicing;

import static dev.epochal.slicing.PlainValues.field;
import static java.util.Objects.requireNonNull;

import dev.epochal.engine.Call;
import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engines.Encoder;
import dev.epochal.engines.StepResult;
import dev.epochal.engines.StepResult.RawFlaw;
import dev.epochal.engines.World;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.slicing.SliceEvaluator.Answer;
import dev.epochal.slicing.SliceEvaluator.Context;
import dev.epochal.slicing.SliceEvaluator.Effect;
import dev.epochal.slicing.TableState.Cut;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A world that gives the spec one table at a time.
 *
 * <p>That is sound for the shipped rules, promises and obligations, because they change each table
 * on its own, and otherwise ask only whether something is true of some table. If the tables give
 * different answers about anything outside themselves, the spec is asked again with all of them.
 */
final class SlicedWorld implements World {
  /** The name of a table that stands for all those that no call has named yet. */
  static final String UNNAMED = "";

  final Map<String, TableState> tables = new LinkedHashMap<>();

  private final SliceEvaluator evaluator;
  private final boolean trims;
  private final Map<String, Integer> nodeNumbers = new HashMap<>();

  /** Each open node's view, without the tables, as it was after that node's last call. */
  private final Map<String, Object> views = new HashMap<>();

  /** The table of each node's half-done publish. In a slice it is always table 1. */
  private final Map<String, String> publishing = new HashMap<>();

  private final Object initialView;

  /** The view after the last call on any node. Its shared fields are up to date. */
  private Object latestView;

  private long calls;

  /** If the world trims its log, any call may throw {@link SliceEvaluator.TrimmedTooEarly}. */
  SlicedWorld(SliceEvaluator evaluator, Mode mode, boolean trims) {
    this.evaluator = evaluator;
    this.trims = trims;
    initialView = evaluator.initialView(mode);
    latestView = initialView;
    table(UNNAMED);
  }

  @Override
  public StepResult make(Move move) {
    calls++;
    Op op = move.call().op();
    String table = op == Op.PUBLISH_FINISH ? publishing(move.node()) : move.call().table();
    StepResult result = make(move, table == null ? tables.values() : List.of(table(table)));
    if (result.outcome() == Outcome.Kind.PANIC) {
      // The node has died, so the tables that the call did not concern must forget it too.
      make(new Move(move.node(), Call.close()), tables.values());
    } else if (result.outcome() == Outcome.Kind.OK && op == Op.PUBLISH_BEGIN) {
      publishing.put(move.node(), requireNonNull(table));
    }
    return result;
  }

  @Override
  public boolean isOpen(String node) {
    return views.containsKey(node);
  }

  @Override
  public Collection<String> tables() {
    return tables.keySet().stream().skip(1).toList();
  }

  @Override
  public @Nullable NodeState node(String node, Collection<String> names) {
    Object view = views.get(node);
    return view == null
        ? null
        : (NodeState)
            new StateBuilder(number(node), named(names), publishing(node))
                .build(Schema.NODE, field(view, "node"), null);
  }

  @Override
  public Checkpoint shared(Collection<String> names) {
    StateBuilder builder = new StateBuilder(0, named(names), UNNAMED);
    return (Checkpoint)
        requireNonNull(builder.build(Schema.CHECKPOINT, field(latestView, "shared"), null));
  }

  /** A node's present view, without the tables. */
  Map<Object, Object> view(String node) {
    Map<Object, Object> view = PlainValues.copy(latestView);
    Object own = views.getOrDefault(node, initialView);
    PerTableField.OF_ONE_NODE.forEach(name -> view.put(name, field(own, name)));
    return view;
  }

  int number(String node) {
    return nodeNumbers.computeIfAbsent(node, unused -> nodeNumbers.size());
  }

  private StepResult make(Move move, Collection<TableState> concerned) {
    Map<Object, Object> view = view(move.node());
    view.put("fresh", new TypedNumber(Sort.Plain.ID, calls));
    Map<Integer, Object> others = new HashMap<>();
    views.forEach((node, theirs) -> others.put(number(node), visibleToOthers(theirs)));
    others.remove(number(move.node()));
    Object call = Encoder.call(move.call(), TypedNumber.NONE, 1, SlicedWorld::argument);
    long nextSequence = TypedNumber.valueOf(field(view, "shared", "seq")) + 1;
    NumberLine line =
        new NumberLine(
            List.of(view, others, call, new TypedNumber(Sort.Plain.SEQUENCE, nextSequence)));
    Context context =
        new Context(
            number(move.node()),
            line.toIndexes(view),
            line.toIndexes(call),
            (Map<?, ?>) line.toIndexes(others),
            trims);
    List<Cut> cuts = concerned.stream().map(table -> table.cut(line)).toList();
    List<Slice> slices = cuts.stream().map(Cut::slice).toList();
    List<Answer> answers =
        adoptsFirstCheckpointAfterOtherCalls(move, view)
            ? evaluator.together(context, slices)
            : evaluator.separately(context, slices);
    if (!agree(answers)) {
      // Only the spec knows which guard comes first. One table for each answer is enough to learn
      // of a panic, after which no table needs its own answer.
      List<Cut> samples = oneForEachAnswer(cuts, answers);
      List<Answer> joint = evaluator.together(context, samples.stream().map(Cut::slice).toList());
      if (joint.get(0).effect().decision().outcome() == Outcome.Kind.PANIC) {
        return result(samples, joint);
      }
      answers = evaluator.together(context, slices);
    }
    for (int i = 0; i < cuts.size(); i++) {
      cuts.get(i).apply(answers.get(i).change());
    }
    latestView = line.toValues(answers.get(0).effect().view());
    views.put(move.node(), latestView);
    if (field(latestView, "node").equals(PlainValues.NIL)) {
      views.remove(move.node());
    }
    return result(cuts, answers);
  }

  /**
   * This is the one case in which a table's change depends on the other tables: a node skips what
   * its first checkpoint covers only if it has applied nothing to any table. See IsFresh in
   * LogState.tla.
   */
  private boolean adoptsFirstCheckpointAfterOtherCalls(Move move, Object view) {
    Op whole = Calls.of(move).whole();
    int node = number(move.node());
    return (whole == Op.PICKUP
            || (whole == Op.STEP_UP && !field(view, "node", "pickingUp").equals(PlainValues.NIL)))
        && field(view, "node", "last", "seq").equals(TypedNumber.NONE)
        && !field(view, "shared", "seq").equals(TypedNumber.NONE)
        && !tables.values().stream().allMatch(table -> table.isUntouchedBy(node));
  }

  /**
   * Whether separate answers can be combined. If the call fails they must also name the same
   * breaches, because a failure's flaw depends on the obligations that are broken on any table.
   */
  private static boolean agree(List<Answer> answers) {
    Answer first = answers.get(0);
    Effect effect = first.effect();
    return answers.stream()
        .allMatch(
            answer ->
                answer.effect().equals(effect)
                    && (effect.decision().isOk() || answer.breaches().equals(first.breaches())));
  }

  private static List<Cut> oneForEachAnswer(List<Cut> cuts, List<Answer> answers) {
    Map<Object, Cut> samples = new LinkedHashMap<>();
    for (int i = 0; i < cuts.size(); i++) {
      samples.putIfAbsent(List.of(answers.get(i).effect(), answers.get(i).breaches()), cuts.get(i));
    }
    return List.copyOf(samples.values());
  }

  private StepResult result(List<Cut> cuts, List<Answer> answers) {
    Set<String> breaches = new TreeSet<>();
    Set<RawFlaw> flaws = new HashSet<>();
    for (int i = 0; i < cuts.size(); i++) {
      Cut cut = cuts.get(i);
      breaches.addAll(answers.get(i).breaches());
      for (RawFlaw flaw : answers.get(i).flaws()) {
        String table = flaw.table().isEmpty() ? "" : cut.table();
        flaws.add(new RawFlaw(flaw.promise(), flaw.kind(), table, cut.epoch((int) flaw.epoch())));
      }
    }
    long sharedEpoch = TypedNumber.valueOf(field(latestView, "shared", "epoch"));
    return new StepResult(
        calls, answers.get(0).effect().decision(), List.copyOf(breaches), flaws, sharedEpoch);
  }

  /**
   * The fields of a node that Summary in Obligations.tla reads. The rest is left out, because each
   * further number would make fewer contexts equal, and so fewer answers reusable.
   */
  private static Object visibleToOthers(Object view) {
    Map<String, Object> node = new HashMap<>();
    List.of("role", "stableEpoch", "stableTs")
        .forEach(name -> node.put(name, field(view, "node", name)));
    return Map.of(
        "node", node, "progress", PerTableField.PROGRESS, "boundary", field(view, "boundary"));
  }

  private static Object argument(Argument argument, long value) {
    return TypedNumber.of(argument.isEpoch() ? Sort.Plain.EPOCH : Sort.Plain.TS, value);
  }

  private String publishing(String node) {
    return publishing.getOrDefault(node, UNNAMED);
  }

  private List<TableState> named(Collection<String> names) {
    return names.stream().map(tables::get).filter(Objects::nonNull).toList();
  }

  private TableState table(String name) {
    return tables.computeIfAbsent(name, TableState::new);
  }
}

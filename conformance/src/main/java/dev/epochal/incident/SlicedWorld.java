package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.history.Calls;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.incident.Column.Cut;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Num.Space;
import dev.epochal.incident.Slicer.Answer;
import dev.epochal.incident.Slicer.Effect;
import dev.epochal.incident.Slicer.Situation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows the spec one table at a time. The current rules, promises and obligations allow that: each
 * changes every table on its own, and asks only whether something holds of some table. A proposal
 * need not, so it gets a {@link WholeWorld}.
 */
final class SlicedWorld implements World {
  /** Stands for the tables that no call has named yet. No log can use this name. */
  static final String UNNAMED = "";

  private final Slicer slicer;
  private final boolean trims;
  private final Object unopened;
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, Integer> nodes = new HashMap<>();

  /** For each open node, the world as it had it after its last call. */
  private final Map<String, Object> owns = new HashMap<>();

  /** The table of each node's half-done publish, which the spec knows only as table 1. */
  private final Map<String, String> publishing = new HashMap<>();

  private Object latest;
  private long calls;

  /** If it trims, any call may throw {@link Trim.TooEager}. */
  SlicedWorld(Slicer slicer, Mode mode, boolean trims) {
    this.slicer = slicer;
    this.trims = trims;
    Object start = slicer.spec.call("Start", Set.of(1), Set.of(1), mode.epochsOnly());
    unopened = Layouts.OWN.read(slicer.spec.call("NodeView", start, 1), Num::new);
    latest = unopened;
    column(UNNAMED);
  }

  @Override
  public Ruling make(Move move) {
    calls++;
    String table = tableOf(move);
    Ruling ruling = make(move, table == null ? columns.values() : List.of(column(table)));
    if (ruling.outcome() == Outcome.Kind.PANIC) {
      make(new Move(move.node(), Call.close()), columns.values());
    } else if (ruling.outcome() == Outcome.Kind.OK && move.call().op() == Op.PUBLISH_BEGIN) {
      publishing.put(move.node(), requireNonNull(table));
    }
    return ruling;
  }

  /** The one table that a call is about, or null if it may concern them all. */
  @Nullable String tableOf(Move move) {
    return move.call().op() == Op.PUBLISH_FINISH ? publishing(move.node()) : move.call().table();
  }

  /** The table of a node's half-done publish. */
  String publishing(String node) {
    return publishing.getOrDefault(node, UNNAMED);
  }

  /** The id that the last call could give to a stable part. None is given out twice. */
  long lastId() {
    return calls;
  }

  @Override
  public boolean isOpen(String node) {
    return owns.containsKey(node);
  }

  @Override
  public Map<Object, Object> frame(String node) {
    Map<Object, Object> frame = Trees.copy(latest);
    Object own = owns.getOrDefault(node, unopened);
    Acts.SEAT.forEach(name -> frame.put(name, Trees.field(own, name)));
    return frame;
  }

  @Override
  public Object cell(String node, ByTable field, String table) {
    Column column = columns.get(table);
    return column == null ? field.blank() : column.cell(number(node), field);
  }

  @Override
  public Collection<String> tables() {
    return columns.keySet().stream().skip(1).toList();
  }

  private Ruling make(Move move, Collection<Column> concerned) {
    Map<Object, Object> own = frame(move.node());
    own.put("fresh", new Num(Space.ID, calls));
    Map<Integer, Object> open = new HashMap<>();
    owns.forEach((node, theirs) -> open.put(number(node), summary(theirs)));
    Object call = Acts.call(move);
    Num nextSeq = new Num(Space.SEQ, Num.valueOf(Trees.field(own, "shared", "seq")) + 1);
    Scale scale = new Scale(List.of(own, open, call, nextSeq));
    Situation situation =
        new Situation(
            number(move.node()),
            scale.indexed(own),
            scale.indexed(call),
            (Map<?, ?>) scale.indexed(open),
            trims);
    List<Cut> cuts = new ArrayList<>(concerned.size());
    concerned.forEach(column -> cuts.add(column.cut(scale)));

    List<Answer> answers = adoptsAfterWorking(move, own) ? List.of() : alone(situation, cuts);
    if (answers.isEmpty()) {
      answers = together(situation, cuts);
    } else if (!agree(answers)) {
      // Which guard comes first, and whether the call offends, is for the spec to say.
      List<Cut> unlike = unlike(cuts, answers);
      List<Answer> joint = together(situation, unlike);
      if (joint.get(0).effect().outcome() == Outcome.Kind.PANIC) {
        return ruling(unlike, joint);
      }
      answers = together(situation, cuts);
    }
    for (int i = 0; i < cuts.size(); i++) {
      cuts.get(i).apply(answers.get(i).change());
    }
    latest = scale.valued(answers.get(0).effect().own());
    owns.put(move.node(), latest);
    if (Trees.field(latest, "node").equals(Trees.NIL)) {
      owns.remove(move.node());
    }
    return ruling(cuts, answers);
  }

  /** Whether a node is fresh is the one thing that a table's fate asks of all the others. */
  private boolean adoptsAfterWorking(Move move, Object own) {
    Op op = move.call().op();
    int node = number(move.node());
    return (Calls.of(op).whole() == Op.PICKUP
            || (Calls.of(op).whole() == Op.STEP_UP
                && !Trees.field(own, "node", "pickingUp").equals(Trees.NIL)))
        && Trees.field(own, "node", "last", "seq").equals(Num.NONE)
        && !Trees.field(own, "shared", "seq").equals(Num.NONE)
        && !columns.values().stream().allMatch(column -> column.isUntouchedBy(node));
  }

  private List<Answer> alone(Situation situation, List<Cut> cuts) {
    Function<Slice, Answer> answer = slicer.alone(situation);
    List<Answer> answers = new ArrayList<>(cuts.size());
    cuts.forEach(cut -> answers.add(answer.apply(cut.slice())));
    return answers;
  }

  private List<Answer> together(Situation situation, List<Cut> cuts) {
    return slicer.together(situation, cuts.stream().map(Cut::slice).toList());
  }

  /** The flaw of a call that fails depends on whether it breaks an obligation on any table. */
  private static boolean agree(List<Answer> answers) {
    Answer first = answers.get(0);
    Effect effect = first.effect();
    return answers.stream()
        .allMatch(
            answer ->
                answer.effect().equals(effect)
                    && (effect.outcome() == Outcome.Kind.OK
                        || answer.breaches().equals(first.breaches())));
  }

  private static List<Cut> unlike(List<Cut> cuts, List<Answer> answers) {
    Map<Object, Cut> kinds = new LinkedHashMap<>();
    for (int i = 0; i < cuts.size(); i++) {
      kinds.putIfAbsent(List.of(answers.get(i).effect(), answers.get(i).breaches()), cuts.get(i));
    }
    return List.copyOf(kinds.values());
  }

  private static Ruling ruling(List<Cut> cuts, List<Answer> answers) {
    Set<String> breaches = new HashSet<>();
    Set<Fault> flaws = new HashSet<>();
    for (int i = 0; i < cuts.size(); i++) {
      Cut cut = cuts.get(i);
      breaches.addAll(answers.get(i).breaches());
      for (Slicer.Flaw flaw : answers.get(i).flaws()) {
        long epoch =
            flaw.epoch() == Num.NONE || flaw.epoch() == Num.UNPUBLISHED
                ? Num.valueOf(flaw.epoch())
                : cut.low(Space.EPOCH, Slice.source(Space.EPOCH, flaw.epoch()));
        flaws.add(
            new Fault(flaw.promise(), flaw.kind(), flaw.hasTable() ? cut.table() : "", epoch));
      }
    }
    Effect effect = answers.get(0).effect();
    return new Ruling(effect.outcome(), effect.guard(), breaches, flaws);
  }

  /** Only what Summary reads, since each further number would tell more slices apart. */
  private static Object summary(Object own) {
    Map<String, Object> node = new HashMap<>();
    List.of("role", "stableEpoch", "stableTs")
        .forEach(name -> node.put(name, Trees.field(own, "node", name)));
    return Map.of(
        "node", node, "progress", ByTable.PROGRESS, "boundary", Trees.field(own, "boundary"));
  }

  private Column column(String table) {
    return columns.computeIfAbsent(table, Column::new);
  }

  private int number(String node) {
    return nodes.computeIfAbsent(node, unused -> nodes.size());
  }
}

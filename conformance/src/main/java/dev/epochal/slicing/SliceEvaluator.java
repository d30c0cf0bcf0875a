package dev.epochal.slicing;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Numbering;
import dev.epochal.engines.StepResult;
import dev.epochal.history.Decision;
import dev.epochal.history.Mode;
import dev.epochal.history.Schema;
import dev.epochal.history.Sort;
import dev.epochal.slicing.TableShape.Place;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Validate;

/** Evaluates calls on slices with the spec, and remembers the answer for each single slice. */
final class SliceEvaluator {
  /** When the remembered answers have about this many pieces in all, they are forgotten. */
  private static final long CAPACITY = Math.min(Runtime.getRuntime().maxMemory(), 1L << 30) / 500;

  /**
   * A call and all of the world that lies outside the tables. Its numbers are indexes of a {@link
   * NumberLine}, so that calls that differ only in the size of their numbers have equal contexts.
   *
   * @param view the calling node's view
   * @param others what the obligations read of each other open node, by that node's number
   * @param trims whether to remove old operations from the log, as Trimming.tla describes
   */
  record Context(int node, Object view, Object call, Map<?, ?> others, boolean trims) {}

  /** What a call does outside the tables. */
  record Effect(Decision decision, Object view) {}

  /**
   * What a call does to a table. Each integer in the lists is a {@link Slice#source}.
   *
   * @param firsts for each index of the new shape, where its lowest number comes from
   * @param lasts the same for its highest number
   */
  record Change(
      TableShape shape,
      List<Integer> firsts,
      List<Integer> lasts,
      List<Integer> newRows,
      List<Integer> lostRows) {}

  /** The spec's answer for one table. The flaws still have the spec's table numbers and ranks. */
  record Answer(
      Effect effect, List<String> breaches, List<StepResult.RawFlaw> flaws, Change change) {}

  /** A node or a checkpoint has gone back to an operation that was trimmed from the log. */
  static final class TrimmedTooEarly extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Evaluator spec;
  private final Map<Context, Map<Slice, Answer>> answers = new HashMap<>();
  private final Map<Object, Object> interned = new HashMap<>();
  private long remembered;

  SliceEvaluator(Evaluator spec) {
    this.spec = spec;
  }

  /** A node's view before any call, without the tables. */
  Object initialView(Mode mode) {
    TlaValue world = Numbering.of(1, 1).start(spec, mode);
    return PlainValues.read(Schema.NODE_VIEW, spec.call("NodeView", world, 1), TypedNumber::new);
  }

  /** The answer for each table, as if it were the only one. */
  List<Answer> separately(Context context, List<Slice> slices) {
    if (remembered > CAPACITY) {
      answers.clear();
      interned.clear();
      remembered = 0;
    }
    Map<Slice, Answer> known = answers.computeIfAbsent(context, unused -> new HashMap<>());
    Function<Slice, Answer> ask = slice -> together(context, List.of(slice)).get(0);
    return slices.stream().map(slice -> known.computeIfAbsent(slice, ask)).toList();
  }

  /** The answer for each table, from one evaluation over all of them. */
  List<Answer> together(Context context, List<Slice> slices) {
    List<TableShape> ranked = slices.stream().map(SliceEvaluator::ranked).toList();
    List<Integer> nodes = new ArrayList<>(List.of(context.node()));
    context.others().keySet().forEach(node -> nodes.add((Integer) node));
    Object call = forTheSpec(context.call(), context.node(), ranked);
    TlaValue next =
        spec.call("JudgeWithUniqueIds", world(context, nodes, ranked), 1, call, PlainValues.NIL);
    TlaValue untrimmed = next.field("world");
    TlaValue world = context.trims() ? spec.call("WithShortLogs", untrimmed) : untrimmed;
    TlaValue view = spec.call("NodeView", world, 1);
    StepResult result = StepResult.of(next.field("step"), Integer::toString, rank -> rank);
    Object outside = PlainValues.read(Schema.NODE_VIEW, view, SliceEvaluator::index);
    Effect effect = intern(new Effect(result.decision(), outside));
    List<Answer> all = new ArrayList<>();
    for (int table = 1; table <= slices.size(); table++) {
      Map<Place, Object> cells = new HashMap<>(ranked.get(table - 1).cells());
      for (PerTableField field : PerTableField.ALL.values()) {
        cells.put(Place.of(context.node(), field), field.read(view, table, TypedNumber::new));
      }
      // A call that aborts a create also changes the progress of the other nodes.
      for (int other = 1; other < nodes.size(); other++) {
        TlaValue progress = world.field("progress").at(other + 1).at(table);
        cells.put(
            Place.of(nodes.get(other), PerTableField.PROGRESS),
            PlainValues.read(PerTableField.PROGRESS.cell, progress, TypedNumber::new));
      }
      Slice slice = slices.get(table - 1);
      boolean trimmed = slice.shape.trimmed();
      if (trimmed && spec.call("IsBeforeLog", untrimmed, 1, call, table).asBoolean()) {
        throw new TrimmedTooEarly();
      }
      trimmed |= world.field("log").at(table).size() < untrimmed.field("log").at(table).size();
      Set<String> own = Set.of("", Integer.toString(table));
      List<StepResult.RawFlaw> flaws =
          result.flaws().stream().filter(flaw -> own.contains(flaw.table())).toList();
      all.add(new Answer(effect, intern(result.breaches()), flaws, change(slice, cells, trimmed)));
      remembered += 10 + slice.size();
    }
    return all;
  }

  /** The spec's world with these nodes, of which the first makes the call, and these tables. */
  private static Object world(Context context, List<Integer> nodes, List<TableShape> ranked) {
    List<Object> views = new ArrayList<>();
    for (int node : nodes) {
      Object view = node == context.node() ? context.view() : context.others().get(node);
      views.add(forTheSpec(requireNonNull(view), node, ranked));
    }
    Map<Object, Object> world = PlainValues.copy(views.get(0));
    for (String name : PerTableField.OF_ONE_NODE) {
      world.put(name, views.stream().map(view -> PlainValues.field(view, name)).toList());
    }
    world.put("nodes", world.remove("node"));
    return world;
  }

  /** Replaces a slice's indexes by ranks. A run that was cut gets one rank for each piece. */
  private static TableShape ranked(Slice slice) {
    List<Sort.Plain> sorts = slice.shape.sorts();
    List<Set<TypedNumber>> ranks =
        sorts.stream().<Set<TypedNumber>>map(sort -> new HashSet<>()).toList();
    for (int piece = 0; piece < slice.size(); piece++) {
      int index = slice.index(piece);
      ranks.get(index).add(new TypedNumber(sorts.get(index), slice.rank(piece)));
    }
    Map<Place, Object> cells = new HashMap<>(slice.shape.cells());
    Function<TypedNumber, Object> rank =
        index -> {
          Set<TypedNumber> pieces = ranks.get((int) index.value());
          return index.sort() == Sort.Plain.TS ? pieces : pieces.iterator().next();
        };
    cells.replaceAll((place, cell) -> PlainValues.mapNumbers(cell, rank));
    return new TableShape(cells, sorts, false);
  }

  /** Fills the tables into a part of a context, and turns all its numbers into integers. */
  private static Object forTheSpec(Object value, int node, List<TableShape> ranked) {
    return PlainValues.map(
        value,
        leaf -> {
          if (leaf instanceof PerTableField field) {
            List<Object> cells = ranked.stream().map(shape -> shape.cell(node, field)).toList();
            return PlainValues.mapNumbers(cells, rank -> (int) rank.value());
          }
          return leaf instanceof TypedNumber indexed ? Slice.rank(indexed) : leaf;
        });
  }

  private static Object index(Sort.Plain sort, int rank) {
    int source = Slice.source(sort, rank);
    Validate.validState(source < 0, "The spec moved a table's number out of the table");
    return new TypedNumber(sort, ~source);
  }

  /**
   * Makes the table's new shape, by giving an index to each rank that is left in its cells.
   * Neighbouring rows that belong to the same sets share an index.
   */
  private Change change(Slice before, Map<Place, Object> cells, boolean trimmed) {
    cells.entrySet().removeIf(cell -> cell.getValue().equals(cell.getKey().field().blank));
    SortedMap<TypedNumber, BitSet> memberships = memberships(cells);
    List<Sort.Plain> sorts = new ArrayList<>();
    List<Integer> firsts = new ArrayList<>();
    List<Integer> lasts = new ArrayList<>();
    List<Integer> newRows = new ArrayList<>();
    Map<TypedNumber, TypedNumber> indexes = new HashMap<>();
    BitSet run = null;
    for (Map.Entry<TypedNumber, BitSet> entry : memberships.entrySet()) {
      Sort.Plain sort = entry.getKey().sort();
      int source = Slice.source(sort, (int) entry.getKey().value());
      if (sort == Sort.Plain.TS && entry.getValue().equals(run)) {
        lasts.set(lasts.size() - 1, source);
      } else {
        sorts.add(sort);
        firsts.add(source);
        lasts.add(source);
      }
      run = sort == Sort.Plain.TS ? entry.getValue() : null;
      if (sort == Sort.Plain.TS && source < 0) {
        newRows.add(source);
      }
      indexes.put(entry.getKey(), new TypedNumber(sort, sorts.size() - 1));
    }
    List<Integer> lostRows =
        IntStream.range(0, before.size())
            .filter(piece -> before.shape.sorts().get(before.index(piece)) == Sort.Plain.TS)
            .filter(
                piece -> !indexes.containsKey(new TypedNumber(Sort.Plain.TS, before.rank(piece))))
            .boxed()
            .toList();
    cells.replaceAll(
        (place, cell) -> intern(PlainValues.mapNumbers(cell, n -> requireNonNull(indexes.get(n)))));
    return new Change(
        intern(new TableShape(cells, intern(sorts), trimmed)),
        intern(firsts),
        intern(lasts),
        intern(newRows),
        intern(lostRows));
  }

  /** Each rank in the cells, in order, with the sets that it belongs to. */
  private static SortedMap<TypedNumber, BitSet> memberships(Map<Place, Object> cells) {
    SortedMap<TypedNumber, BitSet> memberships =
        new TreeMap<>(
            Comparator.comparing(TypedNumber::sort).thenComparingLong(TypedNumber::value));
    List<Set<?>> sets = new ArrayList<>();
    PlainValues.visit(
        cells,
        part -> {
          if (part instanceof Set<?> set) {
            sets.add(set);
          } else if (part instanceof TypedNumber rank) {
            memberships.computeIfAbsent(rank, unused -> new BitSet()).set(sets.size());
          }
        });
    return memberships;
  }

  /** Returns the first equal value that was seen, so that answers share their parts. */
  @SuppressWarnings("unchecked")
  private <T> T intern(T value) {
    return (T) interned.computeIfAbsent(value, first -> first);
  }
}

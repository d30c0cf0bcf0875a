package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.engine.Outcome;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Num.Space;
import dev.epochal.incident.TableShape.Place;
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

/** Has the spec rule on a call over slices, and remembers what it said of each single one. */
final class Slicer {
  /** How many pieces' worth of answers are remembered before all are forgotten. */
  private static final long CAPACITY = Math.min(Runtime.getRuntime().maxMemory(), 1L << 30) / 500;

  /**
   * A call, and the world but for its tables, with indexes of a {@link Scale} for numbers.
   *
   * @param open what the obligations ask of each open node
   */
  record Situation(int node, Object own, Object call, Map<?, ?> open, boolean trims) {}

  /** What a call does apart from the tables. */
  record Effect(Outcome.Kind outcome, String guard, Object own) {}

  /** A flaw. Its epoch is a rank. */
  record Flaw(String promise, String kind, boolean hasTable, int epoch) {}

  /**
   * What a call does to a table. Each index of the new shape runs from a first to a last {@link
   * Slice#source}.
   */
  record Change(
      TableShape shape,
      List<Integer> firsts,
      List<Integer> lasts,
      List<Integer> newRows,
      List<Integer> lostRows) {}

  record Answer(Effect effect, Set<String> breaches, List<Flaw> flaws, Change change) {}

  final Evaluator spec;
  private final Map<Situation, Map<Slice, Answer>> answers = new HashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private long remembered;

  Slicer(Evaluator spec) {
    this.spec = spec;
  }

  /** The answer for a table, as if it were the only one. */
  Function<Slice, Answer> alone(Situation situation) {
    if (remembered > CAPACITY) {
      answers.clear();
      shared.clear();
      remembered = 0;
    }
    Map<Slice, Answer> known = answers.computeIfAbsent(situation, unused -> new HashMap<>());
    Function<Slice, Answer> ask = slice -> together(situation, List.of(slice)).get(0);
    return slice -> known.computeIfAbsent(slice, ask);
  }

  /** The answer for each table, from one evaluation over all of them. */
  List<Answer> together(Situation situation, List<Slice> slices) {
    List<TableShape> ranked = slices.stream().map(Slicer::ranked).toList();
    List<Object> open = new ArrayList<>();
    situation.open().forEach((node, seat) -> open.add(filled(seat, (Integer) node, ranked)));
    TlaValue act =
        Acts.act(
            spec,
            filled(situation.own(), situation.node(), ranked),
            open,
            filled(situation.call(), situation.node(), ranked));
    TlaValue own = act.field("nodeView");
    TlaValue step = act.field("step");
    Effect effect =
        one(new Effect(Acts.outcome(step), Acts.guard(step), Layouts.OWN.read(own, Slicer::index)));
    Set<String> breaches = one(Acts.breaches(step));
    List<TlaValue> flaws = step.field("flaws").elements();
    Map<Integer, TlaValue> outlived = new HashMap<>();
    if (Acts.aborts(act)) {
      situation.open().keySet().stream()
          .map(Integer.class::cast)
          .forEach(
              node ->
                  outlived.put(
                      node, Acts.outliving(spec, filled(ByTable.PROGRESS, node, ranked), act)));
    }
    List<Answer> all = new ArrayList<>();
    for (int table = 1; table <= slices.size(); table++) {
      Map<Place, Object> cells = new HashMap<>(ranked.get(table - 1).cells());
      for (Map.Entry<Integer, TlaValue> other : outlived.entrySet()) {
        cells.put(
            Place.of(other.getKey(), ByTable.PROGRESS),
            ByTable.PROGRESS.cell().read(other.getValue().at(table), Num::new));
      }
      for (ByTable field : ByTable.values()) {
        cells.put(Place.of(situation.node(), field), field.cellOf(own, table, Num::new));
      }
      Slice slice = slices.get(table - 1);
      boolean trimmed = situation.trims() && trim(cells, slice.shape, situation, effect);
      all.add(new Answer(effect, breaches, flawsOf(table, flaws), change(slice, cells, trimmed)));
      remembered += 10 + slice.size();
    }
    return all;
  }

  private static boolean trim(
      Map<Place, Object> cells, TableShape before, Situation situation, Effect effect) {
    boolean staysOpen = !Trees.field(effect.own(), "node").equals(Trees.NIL);
    Trim trim = new Trim(cells);
    if (before.trimmed()) {
      boolean placed = staysOpen && !Trees.field(situation.call(), "op").equals("open_follower");
      trim.requireAhead(placed ? List.of(situation.node()) : List.of());
    }
    Set<Integer> open = new HashSet<>(Set.of(situation.node()));
    situation.open().keySet().forEach(node -> open.add((Integer) node));
    return trim.run(open) || before.trimmed();
  }

  private static List<Flaw> flawsOf(int table, List<TlaValue> flaws) {
    return flaws.stream()
        .filter(flaw -> flaw.field("table").asInt() == table || flaw.field("table").asInt() == 0)
        .map(
            flaw ->
                new Flaw(
                    flaw.field("promise").asString(),
                    flaw.field("kind").asString(),
                    flaw.field("table").asInt() != 0,
                    flaw.field("epoch").asInt()))
        .toList();
  }

  /** The slice's cells with ranks for indexes. A run that was cut has one for each piece. */
  private static TableShape ranked(Slice slice) {
    List<Space> spaces = slice.shape.spaces();
    List<Set<Num>> ranks = spaces.stream().<Set<Num>>map(space -> new HashSet<>()).toList();
    for (int piece = 0; piece < slice.size(); piece++) {
      int index = slice.index(piece);
      ranks.get(index).add(new Num(spaces.get(index), slice.rank(piece)));
    }
    Map<Place, Object> cells = new HashMap<>(slice.shape.cells());
    cells.replaceAll(
        (place, cell) ->
            Trees.map(
                cell,
                leaf -> {
                  if (!(leaf instanceof Num num)) {
                    return leaf;
                  }
                  Set<Num> pieces = ranks.get((int) num.value());
                  return num.space() == Space.TS ? pieces : pieces.iterator().next();
                }));
    return new TableShape(cells, spaces, false);
  }

  /** A part of the situation as the spec takes it. */
  private static Object filled(Object tree, int node, List<TableShape> ranked) {
    return Trees.map(
        tree,
        leaf -> {
          if (leaf instanceof ByTable field) {
            return Trees.map(
                ranked.stream().map(shape -> shape.cell(node, field)).toList(),
                inner -> inner instanceof Num rank ? (Object) (int) rank.value() : inner);
          }
          return leaf instanceof Num indexed ? Slice.rank(indexed) : leaf;
        });
  }

  private static Object index(Space space, int rank) {
    int source = Slice.source(space, rank);
    Validate.validState(source < 0, "The spec moved a table's number out of the table");
    return new Num(space, ~source);
  }

  /** Gives the ranks that are left indexes, one to each run of rows that are in the same sets. */
  private Change change(Slice before, Map<Place, Object> cells, boolean trimmed) {
    cells.entrySet().removeIf(cell -> cell.getValue().equals(cell.getKey().field().blank()));
    SortedMap<Num, BitSet> memberships = memberships(cells);
    List<Space> spaces = new ArrayList<>();
    List<Integer> firsts = new ArrayList<>();
    List<Integer> lasts = new ArrayList<>();
    List<Integer> newRows = new ArrayList<>();
    Map<Num, Num> indexes = new HashMap<>();
    BitSet run = null;
    for (Map.Entry<Num, BitSet> entry : memberships.entrySet()) {
      Space space = entry.getKey().space();
      int source = Slice.source(space, (int) entry.getKey().value());
      if (space == Space.TS && entry.getValue().equals(run)) {
        lasts.set(lasts.size() - 1, source);
      } else {
        spaces.add(space);
        firsts.add(source);
        lasts.add(source);
      }
      run = space == Space.TS ? entry.getValue() : null;
      if (space == Space.TS && source < 0) {
        newRows.add(source);
      }
      indexes.put(entry.getKey(), new Num(space, spaces.size() - 1));
    }
    List<Integer> lostRows =
        IntStream.range(0, before.size())
            .filter(piece -> before.shape.spaces().get(before.index(piece)) == Space.TS)
            .filter(piece -> !indexes.containsKey(new Num(Space.TS, before.rank(piece))))
            .boxed()
            .toList();
    cells.replaceAll(
        (place, cell) ->
            one(Trees.map(cell, l -> l instanceof Num ? requireNonNull(indexes.get(l)) : l)));
    return new Change(
        one(new TableShape(cells, one(spaces), trimmed)),
        one(firsts),
        one(lasts),
        one(newRows),
        one(lostRows));
  }

  /** Each rank in the cells, in order, with the sets that it is in. */
  private static SortedMap<Num, BitSet> memberships(Map<Place, Object> cells) {
    SortedMap<Num, BitSet> memberships =
        new TreeMap<>(Comparator.comparing(Num::space).thenComparingLong(Num::value));
    List<Set<?>> sets = new ArrayList<>();
    Trees.visit(
        cells,
        part -> {
          if (part instanceof Set<?> set) {
            sets.add(set);
          } else if (part instanceof Num rank) {
            memberships.computeIfAbsent(rank, unused -> new BitSet()).set(sets.size());
          }
        });
    return memberships;
  }

  /** The one copy of a value. */
  @SuppressWarnings("unchecked")
  private <T> T one(T value) {
    return (T) shared.computeIfAbsent(value, first -> first);
  }
}

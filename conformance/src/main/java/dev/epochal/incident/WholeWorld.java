package dev.epochal.incident;

import static java.util.Objects.requireNonNull;

import dev.epochal.engines.Encoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.incident.Layout.ByTable;
import dev.epochal.incident.Num.Space;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.TlaValue;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows the spec every table at every call. That is slow, and right under any rules. */
final class WholeWorld implements World {
  private static final List<String> COMMON =
      List.of("shared", "log", "top", "covered", "led", "epochsOnly", "server");

  private final Evaluator spec;
  private final Numbering numbers;
  private final Set<String> tables;
  private final TlaValue unopened;

  /** For each node, the world as it had it after its last call. */
  private final Map<String, TlaValue> owns = new HashMap<>();

  /** For a node whose create another has aborted since, its progress now. */
  private final Map<String, TlaValue> outlived = new HashMap<>();

  private TlaValue latest;
  private int calls;

  /** A world for these moves, or for any of them. */
  WholeWorld(Evaluator spec, List<Move> moves, Mode mode) {
    this.spec = spec;
    numbers = Numbering.of(moves);
    tables = Set.copyOf(numbers.tables());
    unopened = spec.call("NodeView", numbers.start(spec, mode), 1);
    latest = unopened;
  }

  @Override
  public Ruling make(Move move) {
    Map<String, Object> own = seat(move.node());
    COMMON.stream().filter(latest::has).forEach(name -> own.put(name, latest.field(name)));
    own.put("fresh", ++calls);
    Object call = new Encoder(numbers).call(move, Num.NONE);
    TlaValue act =
        Acts.act(
            spec, own, owns.keySet().stream().filter(this::isOpen).map(this::seat).toList(), call);
    latest = act.field("nodeView");
    owns.put(move.node(), latest);
    outlived.remove(move.node());
    if (Acts.aborts(act)) {
      owns.keySet()
          .forEach(
              node ->
                  outlived.put(
                      node, Acts.outliving(spec, Trees.field(seat(node), "progress"), act)));
    }
    TlaValue step = act.field("step");
    Set<Fault> flaws = new HashSet<>();
    for (TlaValue flaw : step.field("flaws").elements()) {
      int concerned = flaw.field("table").asInt();
      flaws.add(
          new Fault(
              flaw.field("promise").asString(),
              flaw.field("kind").asString(),
              concerned == 0 ? "" : numbers.table(concerned),
              numbers.value(flaw.field("epoch").asInt())));
    }
    return new Ruling(Acts.outcome(step), Acts.guard(step), Acts.breaches(step), flaws);
  }

  @Override
  public boolean isOpen(String node) {
    return owns.containsKey(node) && !requireNonNull(owns.get(node)).field("node").isNil();
  }

  @Override
  public Object frame(String node) {
    Map<Object, Object> frame = Trees.copy(Layouts.OWN.read(latest, this::number));
    Object own = Layouts.OWN.read(owns.getOrDefault(node, unopened), this::number);
    Acts.SEAT.forEach(name -> frame.put(name, Trees.field(own, name)));
    return frame;
  }

  @Override
  public Object cell(String node, ByTable field, String table) {
    TlaValue own = field.isCommon() ? latest : owns.getOrDefault(node, unopened);
    return tables.contains(table)
        ? field.cellOf(own, numbers.table(table), this::number)
        : field.blank();
  }

  @Override
  public Collection<String> tables() {
    return numbers.tables();
  }

  private Map<String, Object> seat(String node) {
    Map<String, Object> seat = new HashMap<>();
    Acts.SEAT.forEach(name -> seat.put(name, owns.getOrDefault(node, unopened).field(name)));
    seat.compute("progress", (name, own) -> outlived.containsKey(node) ? outlived.get(node) : own);
    return seat;
  }

  private Object number(Space space, int number) {
    return new Num(space, space == Space.ID || space == Space.SEQ ? number : numbers.value(number));
  }
}

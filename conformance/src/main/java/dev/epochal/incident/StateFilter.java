package dev.epochal.incident;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engines.Judge;
import dev.epochal.engines.WholeWorld;
import dev.epochal.engines.World;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Sort;
import dev.epochal.incident.log.Line;
import dev.epochal.incident.log.RecordedStep;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.support.JsonLines;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Accepts the histories in which a node is in a given state just before the last call. The state is
 * written as in a log. Its table's name does not matter, and of its numbers only the order does.
 */
public final class StateFilter implements Predicate<History> {
  private static final Line OPTION = new Line("--state", 1);

  private final Judge judge;
  private final JsonNode state;
  private final Set<String> tables = new TreeSet<>();

  public StateFilter(String json, Judge judge) {
    this.judge = judge;
    try {
      state = JsonLines.parse(json);
    } catch (MalformedLine e) {
      throw e.at(OPTION.file(), 1);
    }
    byTable(state).forEach(field -> field.fieldNames().forEachRemaining(tables::add));
    if (tables.size() > 1) {
      throw OPTION.bad("name one table at most, the one that the message is about");
    }
    // Trying the state once reports a mistake in it now. Otherwise the search would find nothing.
    Move open = new Move("a", Call.of(Op.OPEN_FOLLOWER));
    boolean unused = test(new History(List.of(open, open), Mode.MIXED));
  }

  /** Accepts the histories that fit any of the states that a dump allows. */
  public static Predicate<History> of(QueueDump dump, Judge judge) {
    List<StateFilter> states =
        dump.states().stream().map(state -> new StateFilter(state, judge)).toList();
    return history -> states.stream().anyMatch(state -> state.test(history));
  }

  @Override
  public boolean test(History history) {
    List<Move> moves = history.moves();
    Move last = moves.get(moves.size() - 1);
    World world = WholeWorld.withUniqueIds(judge, history);
    moves.subList(0, moves.size() - 1).forEach(move -> Replay.make(world, move));
    return world.isOpen(last.node())
        && world.tables().stream().anyMatch(table -> fits(world, last, renamed(table)));
  }

  private static boolean fits(World world, Move move, JsonNode state) {
    RecordedStep step = new RecordedStep(OPTION, 1, move, Set.of(), "", state, null);
    NumberMapping numbers = new NumberMapping(Sort.Plain.EPOCH, Sort.Plain.TS);
    return StateComparison.of(world, step, numbers, StateFilter::refuse).isEmpty();
  }

  private JsonNode renamed(String name) {
    JsonNode copy = state.deepCopy();
    for (ObjectNode field : byTable(copy)) {
      tables.stream().filter(field::has).forEach(table -> field.set(name, field.remove(table)));
    }
    return copy;
  }

  /** The objects in a state whose keys are the names of tables. */
  private static List<ObjectNode> byTable(JsonNode node) {
    List<ObjectNode> found = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      String name = Line.plain(field.getKey());
      if (name.equals("last")) {
        found.addAll(byTable(field.getValue()));
      } else if (name.matches("tables|queue") && field.getValue() instanceof ObjectNode object) {
        found.add(object);
      }
    }
    return found;
  }

  private static void refuse(String field) {
    throw OPTION.bad("there is no field " + Words.printable(field, 60));
  }
}

package dev.epochal.incident;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engines.Judge;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.incident.verbose.QueueDump;
import dev.epochal.support.JsonLines;
import dev.epochal.support.MalformedLine;
import dev.epochal.support.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * What is known of a node as it made its last call, in a log's format for state. A history fits if
 * its numbers are in the same order, whatever they and its table's name are.
 */
public final class KnownState implements Predicate<History> {
  private static final Line OPTION = new Line("--state", 1, 1);

  private final Judge judge;
  private final JsonNode state;
  private final Set<String> tables = new TreeSet<>();

  public KnownState(String json, Judge judge) {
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
    // A slip must show now, and not as a search that finds nothing.
    boolean unused = test(new History(List.of(open(), open()), Mode.MIXED));
  }

  /** The histories that fit any of the states that a dump allows. */
  public static Predicate<History> of(QueueDump dump, Judge judge) {
    List<KnownState> states =
        dump.states().stream().map(state -> new KnownState(state, judge)).toList();
    return history -> states.stream().anyMatch(state -> state.test(history));
  }

  @Override
  public boolean test(History history) {
    List<Move> moves = history.moves();
    Move last = moves.get(moves.size() - 1);
    World world = new WholeWorld(judge.evaluator(), moves, history.mode());
    moves.subList(0, moves.size() - 1).forEach(move -> Replay.make(world, move));
    Collection<String> names = world.tables().isEmpty() ? List.of("t") : world.tables();
    return world.isOpen(last.node())
        && names.stream()
            .map(name -> new Recorded(OPTION, last, Set.of(), "", renamed(name), null))
            .anyMatch(
                step ->
                    Comparison.of(world, step, Aliases.ofAllNumbers(), KnownState::refuse)
                        .isEmpty());
  }

  private JsonNode renamed(String name) {
    JsonNode copy = state.deepCopy();
    for (ObjectNode field : byTable(copy)) {
      tables.stream().filter(field::has).forEach(table -> field.set(name, field.remove(table)));
    }
    return copy;
  }

  private static List<ObjectNode> byTable(JsonNode node) {
    List<ObjectNode> found = new ArrayList<>();
    OPTION
        .fields(node)
        .forEach(
            (name, field) -> {
              if (name.equals("last")) {
                found.addAll(byTable(field.getValue()));
              } else if (Set.of("tables", "queue").contains(name)
                  && field.getValue() instanceof ObjectNode object) {
                found.add(object);
              }
            });
    return found;
  }

  private static Move open() {
    return new Move("a", Call.of(Op.OPEN_FOLLOWER));
  }

  private static void refuse(String field) {
    throw OPTION.bad("there is no field " + Words.printable(field, 60));
  }
}

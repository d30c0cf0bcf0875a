package dev.epochal.driver;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.epochal.engine.StoredTable;
import dev.epochal.history.Fields;
import dev.epochal.history.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Maps the spec's ids to an engine's own ids along one history. The spec reuses an id once nothing
 * refers to it, so a pair is kept only while a node or the shared checkpoint still has that id.
 */
final class IdMapping {
  /** New ids in a supplied checkpoint start here, far above those that an engine would choose. */
  private static final long FIRST_NEW_ID = 2_000_000_000;

  private record Pair(String field, String table, long spec, long engine) {}

  private final Map<String, List<Pair>> ofNode = new LinkedHashMap<>();
  private final List<Pair> ofShared = new ArrayList<>();
  private long nextNewId = FIRST_NEW_ID;

  /** Returns the move with the engine's ids in its supplied checkpoint, if it has one. */
  Move translated(Move move) {
    Move.Given given = move.given();
    if (given == null) {
      return move;
    }
    Map<String, StoredTable> tables = new LinkedHashMap<>(given.tables());
    tables.replaceAll((name, table) -> new StoredTable(engineId(name, table.id()), table.rows()));
    return new Move(
        move.node(), move.call(), new Move.Given(given.older(), given.ts(), given.epoch(), tables));
  }

  /**
   * Returns the differences between the spec's reply and the engine's, after a call on a node. Ids
   * are not compared by value. Instead, any two ids of one table, seen before or after the call,
   * must be equal in the engine exactly when they are equal in the spec.
   */
  List<Fields.Difference> differences(String node, ReplyFields spec, ReplyFields engine) {
    Map<String, List<Pair>> known =
        live().collect(groupingBy(Pair::table, HashMap::new, toCollection(ArrayList::new)));
    Map<String, String> expected = new LinkedHashMap<>(spec.fields);
    Map<String, String> actual = new LinkedHashMap<>(engine.fields);
    List<Pair> inNode = new ArrayList<>();
    ofNode.put(node, inNode);
    ofShared.clear();
    for (ReplyFields.Id id : spec.ids.values()) {
      String field = id.field();
      ReplyFields.Id own = engine.ids.get(field);
      if (own == null) {
        continue;
      }
      Pair pair = new Pair(field, id.table(), id.value(), own.value());
      List<Pair> others = known.computeIfAbsent(id.table(), unused -> new ArrayList<>());
      actual.put(field, spec.fields.get(field));
      for (Pair other : others) {
        boolean same = other.spec == pair.spec;
        if (same != (other.engine == pair.engine)) {
          expected.put(
              field, (same ? "the id" : "another id than that") + " seen in " + other.field);
          actual.put(field, same ? "another" : "the same");
          break;
        }
      }
      others.add(pair);
      (field.startsWith("shared.") ? ofShared : inNode).add(pair);
    }
    return Fields.differences(expected, actual);
  }

  private long engineId(String table, long spec) {
    Stream<Pair> same = live().filter(pair -> pair.table.equals(table) && pair.spec == spec);
    return same.findFirst().map(Pair::engine).orElseGet(() -> nextNewId++);
  }

  private Stream<Pair> live() {
    return Stream.concat(ofShared.stream(), ofNode.values().stream().flatMap(List::stream));
  }
}

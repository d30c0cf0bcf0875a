package dev.epochal.driver;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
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
  /**
   * New ids in a supplied checkpoint start here, so that they do not collide with the engine's own.
   */
  private static final long FIRST_NEW_ID = 2_000_000_000;

  private record Pair(String field, String table, long spec, long engine) {}

  private final Map<String, List<Pair>> ofNode = new LinkedHashMap<>();
  private List<Pair> ofShared = List.of();
  private long nextNewId = FIRST_NEW_ID;

  /**
   * Returns the move with the ids of its supplied checkpoint, if it has one, replaced by the
   * engine's.
   */
  Move translated(Move move) {
    Move.Given given = move.given();
    if (given == null) {
      return move;
    }
    Map<String, StoredTable> tables = new LinkedHashMap<>(given.tables());
    tables.replaceAll(
        (name, table) ->
            new StoredTable(
                live()
                    .filter(pair -> pair.table.equals(name) && pair.spec == table.id())
                    .findFirst()
                    .map(Pair::engine)
                    .orElseGet(() -> nextNewId++),
                table.rows()));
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
    List<Pair> shown = new ArrayList<>();
    spec.ids.forEach(
        (field, id) -> {
          ReplyFields.Id own = engine.ids.get(field);
          if (own == null) {
            return;
          }
          Pair pair = new Pair(field, id.table(), id.value(), own.value());
          List<Pair> others = known.computeIfAbsent(id.table(), unused -> new ArrayList<>());
          actual.put(field, spec.fields.get(field));
          others.stream()
              .filter(other -> (other.spec == pair.spec) != (other.engine == pair.engine))
              .findFirst()
              .ifPresent(
                  other -> {
                    boolean same = other.spec == pair.spec;
                    expected.put(
                        field,
                        (same ? "the id" : "another id than that") + " seen in " + other.field);
                    actual.put(field, same ? "another" : "the same");
                  });
          others.add(pair);
          shown.add(pair);
        });
    Map<Boolean, List<Pair>> isShared =
        shown.stream().collect(partitioningBy(pair -> pair.field.startsWith("shared.")));
    ofShared = isShared.getOrDefault(true, List.of());
    ofNode.put(node, isShared.getOrDefault(false, List.of()));
    return Fields.differences(expected, actual);
  }

  private Stream<Pair> live() {
    return Stream.concat(ofShared.stream(), ofNode.values().stream().flatMap(List::stream));
  }
}

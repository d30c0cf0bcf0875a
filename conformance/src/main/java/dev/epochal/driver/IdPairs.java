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
 * Which of an engine's ids stands for which of the spec's, along one history. The spec reuses an id
 * once nothing refers to it, so a pair lasts only while some node or the shared checkpoint shows
 * it.
 */
final class IdPairs {
  /** Ids for given checkpoints start here, out of the way of the engine's own. */
  private static final long FIRST_MADE_UP = 2_000_000_000;

  private record Pair(String field, String table, long spec, long engine) {}

  private final Map<String, List<Pair>> ofNode = new LinkedHashMap<>();
  private List<Pair> ofShared = List.of();
  private long madeUp = FIRST_MADE_UP;

  /** The move with any given checkpoint in the engine's ids. */
  Move translated(Move move) {
    Move.Given given = move.given();
    if (given == null) {
      return move;
    }
    Map<String, StoredTable> tables = new LinkedHashMap<>(given.tables());
    tables.replaceAll(
        (name, table) ->
            new StoredTable(
                held()
                    .filter(pair -> pair.table.equals(name) && pair.spec == table.id())
                    .findFirst()
                    .map(Pair::engine)
                    .orElseGet(() -> madeUp++),
                table.rows()));
    return new Move(
        move.node(), move.call(), new Move.Given(given.older(), given.ts(), given.epoch(), tables));
  }

  /**
   * How two readings after a call on a node differ. Two ids of a table, from before the call or
   * after it, must be the same in the engine just when they are in the spec.
   */
  List<Fields.Difference> differences(String node, Reading spec, Reading engine) {
    Map<String, List<Pair>> known =
        held().collect(groupingBy(Pair::table, HashMap::new, toCollection(ArrayList::new)));
    Map<String, String> expected = new LinkedHashMap<>(spec.fields);
    Map<String, String> actual = new LinkedHashMap<>(engine.fields);
    List<Pair> shown = new ArrayList<>();
    spec.ids.forEach(
        (field, id) -> {
          Reading.Id own = engine.ids.get(field);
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

  private Stream<Pair> held() {
    return Stream.concat(ofShared.stream(), ofNode.values().stream().flatMap(List::stream));
  }
}

package dev.epochal.review;

import static java.util.stream.Collectors.joining;

import dev.epochal.engine.Op;
import dev.epochal.engines.Encoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.model.Scope;
import dev.epochal.model.Spec;
import dev.epochal.search.CallWeights;
import dev.epochal.search.SimulatedClient;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A scope that starts where a lead's history ends, with room for more of everything. */
final class Onward {
  private static final int MORE_OPERATIONS = 2;
  private static final int MORE_ROWS = 1;

  private static final List<String> USUAL = List.of("demotion", "window", "restart", "slow-start");

  /** For a history that has some call in pieces. */
  private static final List<String> OVERLAPPING =
      List.of("abort", "halves", "phases", "no-wait", "any-order");

  private Onward() {}

  static Scope from(DivergingHistory lead, int operations, Spec spec) {
    List<Move> moves = lead.moves();
    CallWeights room = CallWeights.justFor(moves, 2);
    Numbering numbers = Numbering.of(room.nodes(), room.tables());
    int rows =
        (int)
            moves.stream()
                .filter(move -> move.call().op() == Op.WRITE)
                .map(move -> move.call().value())
                .distinct()
                .count();
    long epochs =
        moves.stream()
            .flatMap(move -> Argument.givenIn(move.call()).entrySet().stream())
            .filter(given -> given.getKey().isEpoch())
            .mapToLong(Map.Entry::getValue)
            .max()
            .orElse(0);
    Scope client = SimulatedClient.carefulClient(spec, lead.mode());
    boolean overlaps = moves.stream().anyMatch(move -> Calls.of(move).overlaps());
    List<String> rare = moves.stream().flatMap(move -> CallWeights.featureFor(move).stream()).toList();
    return client
        .as("after-" + lead.parting().call(), Scope.Tier.QUICK)
        .with(client.config().withSection("SPECIFICATION", List.of("OnwardSpec")))
        .with(
            "Features",
            client.features().stream()
                .filter(
                    feature ->
                        USUAL.contains(feature)
                            || (overlaps && OVERLAPPING.contains(feature))
                            || rare.contains(feature))
                .toList())
        .with("NodeCount", room.nodes())
        .with("TableCount", room.tables())
        .with("MaxOps", operations + MORE_OPERATIONS)
        .with("MaxRows", rows + MORE_ROWS)
        .with(
            "MaxEpoch",
            (int) Math.max(epochs, operations + 1) + MORE_OPERATIONS + unpublished(moves))
        .on(client.module(), definitions(moves, numbers));
  }

  /** At most one operation on each name can still be waiting for its epoch. */
  private static int unpublished(List<Move> moves) {
    Set<String> waiting = new HashSet<>();
    for (Move move : moves) {
      Op op = Calls.of(move).whole();
      if (op == Op.CREATE || op == Op.DROP) {
        waiting.add(move.call().table());
      } else if (op == Op.PUBLISH) {
        waiting.remove(move.call().table());
      }
    }
    return waiting.size();
  }

  /** Each world is bound by a quantifier, which has TLC evaluate it once. */
  private static String definitions(List<Move> moves, Numbering numbers) {
    StringBuilder text = new StringBuilder("OnwardInit ==\n    \\E w0_ \\in {FirstWorld} :\n");
    for (int i = 0; i < moves.size(); i++) {
      String call =
          new TreeMap<>(new Encoder(numbers).call(moves.get(i), 0))
              .entrySet().stream()
                  .map(
                      field ->
                          field.getKey()
                              + " |-> "
                              + (field.getValue() instanceof String word
                                  ? '"' + word + '"'
                                  : field.getValue()))
                  .collect(joining(", ", "[", "]"));
      text.append(
          "    \\E w%d_ \\in {Judge(w%d_, %d, %s, Nil).world} :\n"
              .formatted(i + 1, i, numbers.node(moves.get(i).node()), call));
    }
    return text
        + "        world = w"
        + moves.size()
        + "_ /\\ lapse = \"none\" /\\ broken = {} /\\ ended = FALSE /\\ mover = 0 /\\ step = Nil\n"
        + "OnwardSpec == OnwardInit /\\ [][Next]_<<plainView, mover, step>>\n";
  }
}

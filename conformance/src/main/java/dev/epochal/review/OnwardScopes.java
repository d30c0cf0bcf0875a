package dev.epochal.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.engines.Encoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Argument;
import dev.epochal.history.Calls;
import dev.epochal.history.History;
import dev.epochal.history.Move;
import dev.epochal.model.Scope;
import dev.epochal.search.Behaviour;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Counterexamples;
import dev.epochal.search.Design;
import dev.epochal.search.Explorer;
import dev.epochal.search.SimulatedClient;
import dev.epochal.search.Walk;
import dev.epochal.support.Parallel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * Has TLC search onward from changed steps. Each scope starts where a step's history ends, and has
 * room for a little more of everything, so it reaches states that lie beyond the usual scopes.
 */
final class OnwardScopes {
  private static final int MORE_OPERATIONS = 2;
  private static final int MORE_ROWS = 1;

  /** Each search is breadth first, and ends after so many states. */
  private static final int STATES = 12_000;

  private final Explorer explorer;
  private final Design design;
  private final LongAdder states = new LongAdder();

  OnwardScopes(Explorer explorer, Design design) {
    this.explorer = explorer;
    this.design = design;
  }

  /** Starts from the shortest history of each kind of step in each mode, as just one may harm. */
  void from(List<DivergingHistory> histories, Counterexamples into) {
    Map<List<Object>, DivergingHistory> shortest = new LinkedHashMap<>();
    histories.stream()
        .sorted(comparing(each -> each.moves().size()))
        .forEach(
            each -> shortest.putIfAbsent(List.of(each.difference().kind(), each.mode()), each));
    Parallel.map(
        shortest.values().stream()
            .map(start -> Map.entry(start.moves(), scopeAfter(start)))
            .toList(),
        each -> {
          Explorer listening = explorer.listening(found -> take(each.getKey(), found, into));
          states.add(listening.searchNearestStates(design.rules(), each.getValue(), STATES));
          return each;
        });
  }

  long stateCount() {
    return states.sum();
  }

  private void take(List<Move> prefix, Counterexample found, Counterexamples into) {
    List<Move> moves = Stream.concat(prefix.stream(), found.history(0).moves().stream()).toList();
    into.take(found.scope(), design.tryOut(new History(moves, found.mode())));
  }

  private Scope scopeAfter(DivergingHistory start) {
    List<Move> moves = start.moves();
    Behaviour.Size size = new Behaviour.Size(2, 1).grownFor(moves);
    Numbering numbers = Numbering.of(size.nodes(), size.tables());
    List<Map<String, Object>> calls =
        moves.stream().map(move -> new Encoder(numbers).call(move, 0)).toList();
    Walk walk = design.client(start.mode()).start(size);
    walk.follow(moves);
    int operations = walk.operations();
    int epochs = Math.max(highestEpoch(moves), operations + 1) + unpublished(moves);
    Scope client = SimulatedClient.careful(design.judge(), start.mode());
    return client
        .as("after-" + start.difference().call(), Scope.Tier.QUICK)
        .with(client.config().withSection("SPECIFICATION", List.of("OnwardSpec")))
        .with("Features", design.judge().words("FeaturesAfter", start.mode().word(), calls))
        .with("NodeCount", size.nodes())
        .with("TableCount", size.tables())
        .with("MaxOps", operations + MORE_OPERATIONS)
        .with("MaxRows", rows(moves) + MORE_ROWS)
        .with("MaxEpoch", epochs + MORE_OPERATIONS)
        .on(client.module(), definitions(moves, calls, numbers));
  }

  private static int rows(List<Move> moves) {
    Stream<Call> writes = moves.stream().map(Move::call).filter(call -> call.op() == Op.WRITE);
    return writes.map(Call::value).collect(toSet()).size();
  }

  private static int highestEpoch(List<Move> moves) {
    return moves.stream()
        .flatMap(move -> Argument.givenIn(move.call()).entrySet().stream())
        .filter(given -> given.getKey().isEpoch())
        .mapToInt(given -> given.getValue().intValue())
        .max()
        .orElse(0);
  }

  /** How many operations may still need an epoch: at most one on each name. */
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

  /** The TLA+ of the first state. A quantifier binds each world, so that TLC evaluates it once. */
  private static String definitions(
      List<Move> moves, List<Map<String, Object>> calls, Numbering numbers) {
    StringBuilder text = new StringBuilder("OnwardInit ==\n    \\E w0_ \\in {FirstWorld} :\n");
    for (int i = 0; i < moves.size(); i++) {
      text.append(
          "    \\E w%d_ \\in {Judge(w%d_, %d, %s, Nil).world} :\n"
              .formatted(i + 1, i, numbers.node(moves.get(i).node()), record(calls.get(i))));
    }
    return text
        + "        StartsAt(w%d_)\nOnwardSpec == OnwardInit /\\ [][Next]_vars\n"
            .formatted(moves.size());
  }

  private static String record(Map<String, Object> fields) {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    new TreeMap<>(fields).forEach((name, value) -> text.add(name + " |-> " + literal(value)));
    return text.toString();
  }

  private static String literal(Object value) {
    return value instanceof String word
        ? '"' + word + '"'
        : value.toString().toUpperCase(Locale.ROOT);
  }
}

package dev.epochal.search;

import static java.util.stream.Collectors.toSet;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Signature;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The shape of one random behaviour. A bug often needs some calls again and again and others not at
 * all, so each behaviour has habits of its own, and most have few nodes and names.
 *
 * @param weights how often it makes each whole call, against the others
 * @param windows the same for a set that opens a window
 * @param overlapping the calls that it makes in pieces, or without waiting
 */
public record Habits(
    int nodes, int tables, int length, Map<Op, Integer> weights, int windows, Set<Op> overlapping) {
  /** Tuned so that nodes live long, followers keep up, and the lead still changes hands. */
  private static final Map<Op, Integer> USUAL =
      Map.of(
          Op.CLOSE, 4, Op.STEP_DOWN, 12, Op.DROP, 16, Op.SET, 48, Op.PUBLISH, 64, Op.STEP_UP, 64);

  private static final int OTHER = 32;
  private static final Set<Op> OPTIONAL = Set.of(Op.CLOSE, Op.STEP_DOWN, Op.DROP, Op.WRITE);

  /** These mostly change nothing, so few behaviours make them. Each needs a feature of a scope. */
  private static final Map<Op, String> RARE =
      Map.of(
          Op.SWEEP,
          "handles",
          Op.VERIFY,
          "handles",
          Op.EVICT,
          "handles",
          Op.PICKUP_DEFER,
          "deferred",
          Op.PICKUP_STRICT,
          "strict",
          Op.STEP_UP_DROP,
          "no-wait",
          Op.CREATE_FAIL,
          "failures",
          Op.DROP_FAIL,
          "failures",
          Op.PICKUP_FAIL,
          "failures",
          Op.CHECKPOINT_FAIL,
          "failures");

  private static final int SELDOM = 12;

  /** The feature without which the client never makes this rare call. */
  public static Optional<String> featureFor(Move move) {
    return Optional.ofNullable(RARE.get(move.call().op()));
  }

  /** Habits with at most so many nodes, names and calls. */
  public static Habits draw(Random random, int nodes, int tables, int length) {
    Map<Op, Integer> weights = new EnumMap<>(Op.class);
    Set<Op> overlapping = EnumSet.noneOf(Op.class);
    for (Signature call : Calls.ALL) {
      if (RARE.containsKey(call.op())) {
        weights.put(call.op(), random.nextInt(4) == 0 ? SELDOM : 0);
      } else if (!call.overlaps()) {
        weights.put(
            call.op(),
            varied(random, USUAL.getOrDefault(call.op(), OTHER), OPTIONAL.contains(call.op())));
      } else if (!call.goesOn() && !call.option().startsWith("precise") && random.nextInt(3) == 0) {
        overlapping.add(call.whole());
      }
    }
    return new Habits(
        random.nextInt(5) == 0 ? 1 : few(random, 2, nodes),
        few(random, 1, tables),
        length,
        weights,
        varied(random, 6, true),
        overlapping);
  }

  /**
   * The habits of a client that has just the nodes and names of a history, and makes its calls
   * whole.
   */
  public static Habits justFor(List<Move> moves, int leastNodes) {
    return new Habits(leastNodes, 1, 0, Map.of(), 0, Set.of()).withRoomFor(moves);
  }

  /** These habits, with room for a history and a liking for its calls. */
  public Habits like(List<Move> moves) {
    Map<Op, Integer> liked = new EnumMap<>(weights);
    moves.stream().map(Habits::weighed).distinct().forEach(op -> liked.merge(op, OTHER, Math::max));
    Set<Op> pieces =
        moves.stream()
            .map(Calls::of)
            .filter(call -> call.overlaps() && !RARE.containsKey(call.op()))
            .map(Signature::whole)
            .collect(toSet());
    return new Habits(
            nodes,
            tables,
            length,
            liked,
            moves.stream().anyMatch(Habits::opensAWindow) ? OTHER : windows,
            pieces)
        .withRoomFor(moves);
  }

  /** These habits, with at least the nodes and names that a scope's history uses. */
  public Habits withRoomFor(List<Move> moves) {
    int usedNodes =
        moves.stream().mapToInt(move -> move.node().charAt(0) - 'a' + 1).max().orElse(0);
    int usedTables =
        moves.stream()
            .flatMap(move -> Stream.ofNullable(move.call().table()))
            .mapToInt(table -> Integer.parseInt(table.substring(1)))
            .max()
            .orElse(0);
    return new Habits(
        Math.max(nodes, usedNodes),
        Math.max(tables, usedTables),
        length,
        weights,
        windows,
        overlapping);
  }

  /**
   * What a call counts as when one is picked, so that a kind with many arguments is no likelier.
   */
  static String kindOf(Move move) {
    return opensAWindow(move) ? "window" : move.op();
  }

  int weightOf(Move move) {
    Signature call = Calls.of(move);
    return opensAWindow(move)
        ? windows
        : call.goesOn() ? OTHER : weights.getOrDefault(weighed(move), OTHER);
  }

  /** The call in its plain form, unless it is one that overlaps others. */
  Move asMade(Move move) {
    Signature call = Calls.of(move);
    return weighed(move) == call.op() || call.goesOn() || overlapping.contains(call.whole())
        ? move
        : new Move(
            move.node(),
            new Call(call.whole(), move.call().table(), move.call().value(), move.call().marks()));
  }

  private static Op weighed(Move move) {
    return RARE.containsKey(move.call().op()) ? move.call().op() : Calls.of(move).whole();
  }

  private static boolean opensAWindow(Move move) {
    return move.call().marks().stepDownTs().isPresent();
  }

  private static int varied(Random random, int usual, boolean optional) {
    return switch (random.nextInt(6)) {
      case 0 -> optional ? 0 : usual / 8;
      case 1 -> optional ? 0 : usual;
      case 2 -> 4 * usual;
      default -> usual;
    };
  }

  /** Mostly the least, each further one half as often, and now and then the most. */
  private static int few(Random random, int least, int most) {
    int count = random.nextInt(12) == 0 ? most : least;
    while (random.nextInt(5) < 2) {
      count++;
    }
    return Math.min(count, most);
  }
}
